// The Python frames of a call. Extensions launch without the interpreter's
// lock, which its functions for frames need. But a thread's own frames stand
// still while it is in native code, so they are read from memory.

#include "Recorder.h"
#include <cstdio>

namespace cuplumb::recorder {

namespace {
/// Offsets in CPython's structures, from the headers of each version.
struct Layout {
  int Minor;
  /// In the thread's state, and then in what that points to.
  int Frame, InnerFrame;
  /// In a frame.
  int Previous, Code, Instruction, Owner;
  /// In a code object. Without Bytecode, Instruction is an index.
  int Bytecode, File, Name, FirstLine;
  /// In a string.
  int Characters;
};

struct Interpreter {
  const Layout *Offsets;
  Word Begin, End;
  int (*IsRunning)();
  Word (*ThreadState)();
  int (*LineOf)(Word Code, int Offset);
  long (*Length)(Word String);
  uint32_t (*CharacterAt)(Word String, long Index);
};

struct Memo {
  Word Key;
  Ref Result;
};
} // namespace

static constexpr Layout Layouts[] = {
    {9, 24, None, 24, 32, 104, None, None, 104, 112, 40, 48},
    {10, 24, None, 24, 32, 96, None, None, 104, 112, 40, 48},
    {11, 56, 8, 48, 32, 56, None, 184, 112, 120, 72, 48},
    {12, 56, 0, 8, 0, 56, 70, 192, 112, 120, 68, 40},
    {13, 72, None, 8, 0, 56, 70, 200, 112, 120, 68, 40},
    {14, 72, None, 8, 0, 56, 74, 208, 112, 120, 68, 40},
};
/// From this owner on, a frame only marks an entry to the interpreter.
static constexpr char FirstMarkerOwner = 3;
static constexpr int StringLength = 16;
static constexpr size_t DeepestStack = 64, MemoSlots = 1 << 14;

static Interpreter Python;
static Memo Memos[MemoSlots];

template <typename Function> static bool find(Function *&To, const char *Name) {
  return (To = reinterpret_cast<Function *>(findGlobal(Name)));
}

void findPython() {
  Interpreter Found = {};
  const char *(*Version)() = nullptr;
  // A build without the global lock has other layouts.
  if (!find(Version, "Py_GetVersion") ||
      std::strstr(Version(), "free-threading") ||
      !find(Found.IsRunning, "Py_IsInitialized") ||
      !find(Found.ThreadState, "PyGILState_GetThisThreadState") ||
      !find(Found.LineOf, "PyCode_Addr2Line") ||
      !find(Found.Length, "PyUnicode_GetLength") ||
      !find(Found.CharacterAt, "PyUnicode_ReadChar"))
    return;
  Module Library = moduleAt(reinterpret_cast<Word>(Version));
  Found.Begin = Library.Begin;
  Found.End = Library.End;
  for (const Layout &L : Layouts) {
    char Prefix[8];
    int Size = std::snprintf(Prefix, sizeof(Prefix), "3.%d.", L.Minor);
    if (std::strncmp(Version(), Prefix, Size) == 0)
      Found.Offsets = &L;
  }
  Lock Held;
  Python = Found;
}

bool isInInterpreter(Word Address) {
  return Address >= Python.Begin && Address < Python.End;
}

template <typename T = Word> static T read(Word Object, long Offset) {
  T Value;
  std::memcpy(&Value, as<char>(Object + Offset), sizeof(T));
  return Value;
}

/// Calls Visit with each frame's code, and the byte offset of its instruction.
template <typename Visitor> static void walk(Word Thread, Visitor Visit) {
  const Layout &L = *Python.Offsets;
  Word Frame = read(Thread, L.Frame);
  if (Frame && L.InnerFrame != None)
    Frame = read(Frame, L.InnerFrame);
  for (size_t Count = 0; Frame && Count < DeepestStack;
       Frame = read(Frame, L.Previous)) {
    if (L.Owner != None && read<char>(Frame, L.Owner) >= FirstMarkerOwner)
      continue;
    // From 3.14 the low bits are tags.
    Word Code = read(Frame, L.Code) & ~Word{3};
    if (!Code)
      continue;
    if (L.Bytecode != None)
      Visit(Code, read(Frame, L.Instruction) - Code - L.Bytecode);
    else
      Visit(Code, read<int>(Frame, L.Instruction) * (L.Minor == 9 ? 1 : 2));
    ++Count;
  }
}

/// As UTF-8. A file name's stray bytes come as surrogates, and go as they were.
static Ref internString(File &Journal, Word String) {
  char Text[4096];
  size_t Size = 0;
  for (long I = 0, Length = Python.Length(String);
       I < Length && Size + 4 < sizeof(Text); ++I) {
    uint32_t C = Python.CharacterAt(String, I);
    bool IsByte = C < 0x80 || (C >= 0xdc80 && C <= 0xdcff);
    int Trailing = IsByte ? 0 : C < 0x800 ? 1 : C < 0x10000 ? 2 : 3;
    Text[Size++] = IsByte ? C : 0xff80 >> Trailing | C >> 6 * Trailing;
    while (Trailing--)
      Text[Size++] = 0x80 | (C >> 6 * Trailing & 0x3f);
  }
  return intern(Journal, Text, Size);
}

Ref pythonStack(File &Journal) {
  // An interpreter that shuts down frees the states of threads that still run.
  Word Thread = Python.Offsets && Python.IsRunning() ? Python.ThreadState() : 0;
  if (!Thread)
    return 0;
  const Layout &L = *Python.Offsets;
  Word Key = epoch();
  size_t Count = 0;
  walk(Thread, [&](Word Code, int Offset) {
    // Code that is compiled anew, as a notebook's is, often gets the address of
    // its predecessor. The end of its file's name tells them apart.
    Word File = read(Code, L.File);
    Word End = File + L.Characters + read(File, StringLength);
    Word Place = Offset + (Word{read<uint32_t>(Code, L.FirstLine)} << 32);
    Key = mix(mix(Key, Code) + Place, read(End, -16) * 3 + read(End, -8));
    ++Count;
  });
  if (Count == 0)
    return 0;
  Memo &M = Memos[Key % MemoSlots];
  if (M.Key == Key)
    return M.Result;

  PythonFrame Frames[DeepestStack];
  Count = 0;
  walk(Thread, [&](Word Code, int Offset) {
    int Line = Python.LineOf(Code, Offset);
    Frames[Count++] = {internString(Journal, read(Code, L.File)),
                       internString(Journal, read(Code, L.Name)),
                       static_cast<uint32_t>(Line < 0 ? 0 : Line)};
  });
  M = {Key, intern(Journal, Frames, Count * sizeof(PythonFrame))};
  return M.Result;
}

} // namespace cuplumb::recorder
