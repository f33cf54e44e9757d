// The library that `cuplumb run` preloads. It stands between the program and
// the driver, and notes launches and allocations in the process's journal.

#ifndef CUPLUMB_TOOLS_RECORDER_H
#define CUPLUMB_TOOLS_RECORDER_H

#include "cuplumb/Run/JournalFormat.h"

namespace cuplumb::recorder {

using namespace fault::journal;

/// Every argument of the driver's functions travels in one word. Of a 32-bit
/// one, only the low half means anything.
using Word = uint64_t;
/// A CUresult.
using Status = int;
inline constexpr Status Success = 0;

template <typename T> T *as(Word Address) {
  return reinterpret_cast<T *>(Address); // NOLINT(performance-no-int-to-ptr)
}

/// A call of the driver, on its way. It holds as many words as any function
/// takes; the callee ignores the rest.
struct Call {
  using Function = Status(Word, Word, Word, Word, Word, Word, Word, Word, Word,
                          Word, Word);

  /// Hands it to the driver, and notes a status that tells of a fault.
  Status forward() const;
  Word operator[](unsigned Position) const { return Words[Position]; }

  Function *Real;
  /// Whether stream 0 is the thread's own.
  bool PerThread;
  Word Words[11];
};

// Interpose.cpp

/// The definition that the program would use without this library, or null.
void *findInDriver(const char *Name);
/// Looks in the program and in its global libraries.
void *findGlobal(const char *Name);

// Journal.cpp

/// Guards the journal and this library's tables. Neither the driver nor the
/// dynamic loader may be called under it, as both have locks of their own.
class Lock {
public:
  Lock();
  ~Lock();
  Lock(const Lock &) = delete;
  Lock &operator=(const Lock &) = delete;
};

/// Creates the journal at the first call. Null if there can be none.
File *openJournal();
/// Null until then.
File *currentJournal();
/// Advances the clock.
uint64_t tick(File &Journal);
/// Stores equal bytes once, and gives 0 if the heap is full. Needs the lock.
Ref intern(File &Journal, const void *Data, size_t Size);
Ref intern(File &Journal, const char *Text);
/// Hint tells callers apart, to speed up the search. Needs the lock.
Stack currentStack(File &Journal, Word Hint);

/// If Result tells of a fault, notes it and waits for the report.
void noteFault(Status Result);

/// What is cached by address holds for one epoch. One ends when code is
/// unloaded, and in the child of a fork.
uint64_t epoch();
void endEpoch();

// Modules.cpp
/// The program or a library. Only the program has an empty name.
struct Module {
  const char *Name = nullptr;
  /// What its addresses were moved by, and where its segments begin and end.
  Word Bias = 0, Begin = 0, End = 0;

  bool holds(Word Address) const { return Address >= Begin && Address < End; }
};
/// Without a name if there is none.
Module moduleAt(Word Address);

// NativeStack.cpp and PythonStack.cpp. These need the lock, but for the first.

void findPython();
/// 0 if the thread runs no Python code.
Ref pythonStack(File &Journal);
bool isInInterpreter(Word Address);
/// With UnderPython it ends at the interpreter.
Ref nativeStack(File &Journal, Word Hint, bool UnderPython);

// Launches.cpp. A number is an argument's position, and None stands for none.

inline constexpr int None = -1;

Status onLaunch(const Call &C, int Extra);
Status onLaunchEx(const Call &C);
enum class NodeFormat { KernelV1, KernelV2, Any };
Status onNode(const Call &C, NodeFormat Format, int Parameters, int Graph,
              int Executable);
Status onInstantiate(const Call &C);
Status onUpdate(const Call &C);
Status onReplay(const Call &C);
Status onWait(const Call &C, int Context, int Stream);
Status onBlockingCopy(const Call &C);
Status onUnload(const Call &C);
Status onDestroy(const Call &C);
/// A store that faults as its kernel ends is noticed only a moment later. This
/// gives the driver that moment, ahead of the end of a context.
void awaitLateFault();

// Allocations.cpp

Status onAllocate(const Call &C, Allocation::Kind Is);
Status onAllocatePitch(const Call &C);
Status onMap(const Call &C, Allocation::Kind Is);
Status onFree(const Call &C, int Size = None);
/// For the child of a fork.
void forgetAllocations();

} // namespace cuplumb::recorder

#endif
