// A function's effects, result and open obligations, in terms of its inputs:
// its parameters, its thread's place in the grid, and what it loads through
// them or from static variables.

#ifndef CUPLUMB_SUMMARY_SUMMARY_H
#define CUPLUMB_SUMMARY_SUMMARY_H

#include "cuplumb/Engine/Evaluator.h"

namespace cuplumb::analysis {

/// The bytes of a caller's object that a function loads from or stores to.
struct Use {
  Object *Input = nullptr;
  int64_t Begin = INT64_MAX, End = INT64_MIN;
  bool IsWritten = false;

  void fields(auto &Archive) { Archive(Input, Begin, End, IsWritten); }
};

struct Summary {
  const Function *Of = nullptr;
  Side On = Side::Host;
  Value This, Slot;
  llvm::ArrayRef<Value> Parameters;
  Geometry Threads{};

  /// Those that a caller can settle, or needs as evidence.
  llvm::ArrayRef<Event> Events;

  bool Returns = false;
  Path Exit = nullptr;
  Value Result;
  /// What the objects that outlive the call hold at its end.
  llvm::ArrayRef<Contents> Effects;
  llvm::ArrayRef<Deferred::Exposure> Exposures;
  bool EndsAfterUnseenCall = false, HasBarrier = false, IsPure = false;

  // What it takes for granted. A call that breaks this is evaluated in place.
  /// What it uses through one input, it does not write through another.
  llvm::ArrayRef<Use> Uses;
  /// No caller knows what these call.
  llvm::ArrayRef<Deferred::Dispatch> Dispatches;
  /// Its unseen calls leave the used objects alone; its integers are no
  /// addresses.
  bool CallsUnseen = false, HasWildAccess = false;

  /// Counted when it is read.
  unsigned Loops = 0;

  void fields(auto &Archive) {
    Archive(Of, On, This, Slot, Parameters, Threads, Events, Returns, Exit,
            Result, Effects, Exposures, EndsAfterUnseenCall, HasBarrier, IsPure,
            Uses, Dispatches, CallsUnseen, HasWildAccess);
  }
};

struct Extract {
  std::string Bytes;
  /// It had too many events and keeps one of each kind, so the function must
  /// also be checked for any caller.
  bool IsAbridged = false;
  /// The stores to fields whose values no caller can say more about.
  std::vector<const Event *> Stores;
};

/// Summarises what \p Done has evaluated. An event is left out if it concerns
/// only objects that end with the call, and on which all events are settled.
Extract summarize(Evaluator &Done,
                  llvm::function_ref<bool(const Event &)> IsSettled);

Summary readSummary(llvm::StringRef Bytes, ir::Arena &Storage);

/// Does what the call would do, and returns its result; or nothing, having done
/// nothing, if the summary does not hold for it.
std::optional<Value> apply(const Summary &S, Evaluator &Caller, const Call &C);

void dump(const Summary &S, llvm::raw_ostream &OS);

} // namespace cuplumb::analysis

#endif
