// The native stack of a call. Unwinding would cost half as much again as an
// empty launch, so each stack is unwound once, and remembered by where its
// return addresses lie. The same addresses in the same slots are the same
// stack.

#include "Recorder.h"
#include <climits>
#include <cstdlib>
#include <unwind.h>

namespace cuplumb::recorder {

static constexpr size_t DeepestStack = 64;

namespace {
struct Slot {
  const Word *At;
  Word Holds;
};

struct Memo {
  Word Key;
  uint32_t First;
  uint16_t Count;
  Ref Result;
};

struct Walk {
  const void *Base;
  bool UnderPython;
  /// False past a signal handler, whose caller's address lies in no slot.
  bool FitsSlots = true;
  size_t Count = 0;
  Slot Slots[DeepestStack];
};
} // namespace

static constexpr size_t MemoSlots = 1 << 14, Ways = 16, SlotCapacity = 1 << 18;
static Memo Memos[MemoSlots];
static Slot Remembered[SlotCapacity];
static size_t SlotsUsed;

static _Unwind_Reason_Code step(_Unwind_Context *Frame, void *State) {
  Walk &W = *static_cast<Walk *>(State);
  Slot Return = {as<Word>(_Unwind_GetCFA(Frame)) - 1, _Unwind_GetIP(Frame)};
  if (W.Count == 0 && Return.At < W.Base)
    return _URC_NO_REASON;
  if (!Return.Holds)
    return _URC_END_OF_STACK;
  W.FitsSlots &= *Return.At == Return.Holds;
  W.Slots[W.Count++] = Return;
  return W.Count == DeepestStack ||
                 (W.UnderPython && isInInterpreter(Return.Holds))
             ? _URC_END_OF_STACK
             : _URC_NO_REASON;
}

static Ref pathOf(File &Journal, const char *Name) {
  if (Name[0] == '/')
    return intern(Journal, Name);
  char Path[PATH_MAX];
  return intern(Journal, realpath(Name[0] ? Name : "/proc/self/exe", Path));
}

static Ref store(File &Journal, const Walk &W) {
  Module Own = moduleAt(reinterpret_cast<Word>(step)), Last;
  NativeFrame Frames[DeepestStack];
  size_t Count = 0;
  Ref Path = 0;
  for (size_t I = 0; I < W.Count; ++I) {
    Word Address = W.Slots[I].Holds;
    if (Own.holds(Address) || (W.UnderPython && isInInterpreter(Address)))
      continue;
    if (!Last.holds(Address)) {
      Last = moduleAt(Address);
      if (!Last.Name)
        continue;
      Path = pathOf(Journal, Last.Name);
    }
    Frames[Count++] = {Path, static_cast<uint32_t>(Address - Last.Bias)};
  }
  return intern(Journal, Frames, Count * sizeof(NativeFrame));
}

/// From the inside out, so that it reads no slot but those of live frames.
static bool stillHolds(const Memo &M) {
  for (size_t I = M.First; I < M.First + M.Count; ++I)
    if (*Remembered[I].At != Remembered[I].Holds)
      return false;
  return true;
}

static void remember(Word Key, const Walk &W, Ref Result) {
  if (SlotsUsed + W.Count > SlotCapacity) {
    std::memset(Memos, 0, sizeof(Memos));
    SlotsUsed = 0;
  }
  Memo *Oldest = &Memos[Key % MemoSlots];
  for (size_t Way = 1; Way < Ways && Oldest->Count; ++Way)
    if (Memo &M = Memos[(Key + Way) % MemoSlots];
        !M.Count || M.First < Oldest->First)
      Oldest = &M;
  *Oldest = {Key, static_cast<uint32_t>(SlotsUsed),
             static_cast<uint16_t>(W.Count), Result};
  std::memcpy(Remembered + SlotsUsed, W.Slots, W.Count * sizeof(Slot));
  SlotsUsed += W.Count;
}

__attribute__((noinline)) Ref nativeStack(File &Journal, Word Hint,
                                          bool UnderPython) {
  const void *Base = __builtin_frame_address(0);
  Word Key =
      mix(mix(reinterpret_cast<Word>(Base), 2 * epoch() + UnderPython), Hint);
  for (size_t Way = 0; Way < Ways; ++Way)
    if (const Memo &M = Memos[(Key + Way) % MemoSlots];
        M.Key == Key && stillHolds(M))
      return M.Result;

  Walk W = {Base, UnderPython};
  _Unwind_Backtrace(step, &W);
  Ref Result = store(Journal, W);
  if (W.FitsSlots)
    remember(Key, W, Result);
  return Result;
}

} // namespace cuplumb::recorder
