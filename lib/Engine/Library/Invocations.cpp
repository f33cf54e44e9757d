// Calls that run a function which they are given: launches, threads, bound
// calls and std::function.

#include "cuplumb/Engine/Library.h"

using namespace llvm;

namespace cuplumb::analysis {

Value Library::perform(const model::Launch &M, Call &C) {
  constexpr int64_t SizeOfDim3 = 12;
  Value Grid = M.Configured ? C[0] : C[1];
  Value Block =
      M.Configured ? Value{Make.add(Run.numberOf(Grid), SizeOfDim3)} : C[2];
  const ir::Argument *Whole = Make.keep(ir::Argument{.At = C.Begin});
  Call Kernel{.At = C.At, .Begin = C.Begin};
  Caller.callThrough(
      C[M.Configured ? 1 : 0].Number, Kernel, [&](Call &Resolved) {
        if (!Resolved.Callee)
          return Caller.callUnseen(C);
        // Both forms give each argument by its address.
        for (auto [Index, Parameter] : enumerate(Resolved.Callee->Parameters)) {
          const Type *Ty = Parameter->Ty;
          bool IsGiven = M.Configured && Index + 2 < C.Arguments.size();
          const Type *Given =
              IsGiven ? C.Arguments[Index + 2].Ty->nonReference() : Ty;
          Value Address =
              M.Configured
                  ? C[model::Arg(Index) + 2]
                  : Mem.load({Make.add(Run.numberOf(C[3]), 8 * int64_t(Index))},
                             &ir::VoidPointer, C.At);
          Argument A = Caller.unknownArgument(*Parameter, true);
          A.Source = IsGiven ? C.Arguments[Index + 2].Source : Whole;
          if (Address && Ty->isAggregate() && isSame(Ty, Given))
            Mem.copy(A.V, Address, Ty, C.At);
          else if (Address && Ty->isTracked())
            A.V = Given->Is == Type::Array ? Address
                                           : Mem.load(Address, Given, C.At);
          Resolved.Arguments.push_back(A);
        }
        return Caller.launch(Resolved, Grid, Block);
      });
  return unknownResult(C);
}

static bool isCallable(const Argument &A) {
  const Type *Ty = A.Ty->nonReference();
  if (Ty->Is == Type::Record)
    return (Ty->Container && Ty->Container->IsFunction) ||
           (Ty->Inside && !Ty->Inside->CallOperators.empty());
  return Ty->Is == Type::Callable ||
         (Ty->Is == Type::Pointer && Ty->Element->Is == Type::Callable);
}

/// The arguments are copied at once, so the call is evaluated at once too.
Value Library::perform(const model::Invoke &M, Call &C) {
  const Argument *Callable = find_if(C.Arguments, isCallable);
  if (Callable == C.Arguments.end())
    return Caller.callUnseen(C);
  Call Inner{.At = C.At, .Begin = C.Begin};
  Inner.Arguments.append(Callable + 1, std::as_const(C.Arguments).end());
  State Skipped =
      M.IsDeferred ? Run.fork(Make.isZero(Mem.fresh()), nullptr) : State();
  // What it throws does not reach this thread.
  State Before = Mem.Now;
  Caller.forward(*Callable, Inner);
  if (!Run.isReachable() && Run.Out.Reached == Limit::None)
    Mem.Now = std::move(Before);
  Mem.join(std::move(Skipped));
  // A reference that is wrapped or a placeholder is not followed.
  for (const Argument &A : Inner.Arguments)
    if (const Type *Ty = A.Ty->nonReference(); Ty->Is == Type::Record &&
                                               Ty->Declaration &&
                                               Ty->Declaration->isLibrarys())
      Caller.exposeContents({.Address = A.V, .Size = Ty->Size, .At = C.At});
  if (M.IsDeferred)
    Caller.exposeContents({.Address = Callable->V,
                           .OnlyReads = true,
                           .IsKept = true,
                           .At = C.At});
  return C.Slot ? C.Slot : unknownResult(C);
}

/// A std::function is one cell: the address of a function, or of its own copy
/// of a function object.
void Library::holdFunction(const Call &C) {
  Value Target = Run.constant(0);
  if (!C.Arguments.empty() && C[0]) {
    const Type *Given = C.Arguments[0].Ty->nonReference();
    bool IsByAddress = Given != C.Arguments[0].Ty;
    if (Given->Container || (IsByAddress && Given->Is == Type::Pointer)) {
      Target = Mem.load(C[0], &ir::VoidPointer, C.At);
    } else if (Given->Is == Type::Record) {
      Target = allocate(MemorySpace::Unknown, Given->Alignment, {},
                        Content::Data, Given, C.At);
      Mem.copy(Target, C[0], Given, C.At);
    } else {
      Target = C[0];
    }
  }
  Mem.store(C.This.V, &ir::VoidPointer, Target);
}

} // namespace cuplumb::analysis
