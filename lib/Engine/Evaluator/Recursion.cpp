// A recursion is followed while constants decide it. Then one call stands for
// all deeper ones: its arguments are widened to the steps that they have taken.

#include "cuplumb/Engine/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned MaxRecursiveCalls = 32;
/// A second recursive call may take a finer step than the first.
constexpr unsigned MaxWidenings = 3;
/// Functions that call each other can do so in any order.
constexpr uint64_t MaxRecursiveWork = 20'000;

Value Evaluator::skipRecursion(const Call &C) {
  Call Unseen = C;
  Unseen.Callee = nullptr;
  callUnseen(Unseen);
  return C.Slot ? C.Slot
                : Mem.unknown(C.Result, C.At,
                              {.Lost = Loss::Recursion, .In = Mem.InLoop});
}

std::optional<Value> Evaluator::callRecursively(Program::Definition Target,
                                                Call &C) {
  // Any call may lead back into the recursion, through functions that are not
  // running yet.
  if (BeforeRecursion && Run.spent() - *BeforeRecursion > MaxRecursiveWork) {
    Run.Code.noteOpen(Target);
    return skipRecursion(C);
  }
  const Frame *Last = nullptr, *First = nullptr;
  unsigned Widenings = 0;
  for (const Frame *Each = Top; Each; Each = Each->Caller) {
    if (Each->Of == Target) {
      Last = Last ? Last : Each;
      First = Each;
      Widenings += Each->IsWidened;
    }
  }
  if (!Last)
    return std::nullopt;
  if (!BeforeRecursion)
    RecursiveCalls = 0;
  SaveAndRestore<std::optional<uint64_t>> Inside(
      BeforeRecursion, BeforeRecursion.value_or(Run.spent()));
  bool IsDecided = Mem.Now.Where == Last->OnEntry;
  if (!Last->IsWidened && (IsDecided || Last == First) &&
      ++RecursiveCalls <= MaxRecursiveCalls)
    return enter(C, Target);

  Call Wide = C;
  bool IsCovered = C.Arguments.size() == Last->Invocation->Arguments.size();
  auto Widen = [&](Argument &New, const Argument &Old) {
    if (!New.V || !Old.V || New.V.Number == Old.V.Number)
      return;
    bool IsStep = New.V.root() == Old.V.root() && !New.Ty->isAggregate();
    // Another object of the same type, unless a cast made it so.
    if (!IsStep) {
      IsCovered &= !New.V.widening();
      New.V = New.Ty->isAggregate()
                  ? New.V
                  : Mem.unknown(New.Ty, C.At, {.In = Mem.InLoop});
      IsCovered &= !Old.V.root() || Old.V.root()->Is == Object::Pointee ||
                   New.Ty->isAggregate();
      return;
    }
    unsigned Zeros = std::min<unsigned>(
        Make.subtract(New.V.Number, Old.V.Number)->Zeros, 16);
    IsCovered &= any_of(Old.V.Number->addends(), [&](const Addend &A) {
      return A.Atom->Is == Term::Leaf && A.Atom->Sym->Lost == Loss::Recursion &&
             A.Factor == 1 && A.Atom->Zeros <= Zeros;
    });
    // The step may shrink with the depth, unless it is a constant.
    bool IsConstant =
        Make.subtract(New.V.Number, Old.V.Number)->constant().has_value();
    unsigned Natural =
        New.Ty->isPointerLike() ? Log2_32(alignmentOf(New.Ty->Element)) : 0;
    New.V.Number =
        Make.add(New.V.Number, Mem.fresh(IsConstant || New.V.isAddress()
                                             ? Zeros
                                             : std::min(Zeros, Natural),
                                         Loss::Recursion));
  };
  Widen(Wide.This, Last->Invocation->This);
  for (auto [New, Old] : zip(Wide.Arguments, Last->Invocation->Arguments))
    Widen(New, Old);

  if (!Last->IsWidened || (!IsCovered && Widenings < MaxWidenings)) {
    // Deeper calls see memory as any of the levels before them has left it.
    skipRecursion(C);
    for (const Argument &A : Wide.Arguments)
      if (A.Ty->isAggregate())
        Mem.forget(A.V, A.Ty->Size, Loss::Recursion);
    State Skipped = Run.fork(Mem.fresh(), nullptr);
    enter(Wide, Target, /*IsWidened=*/true);
    Mem.join(std::move(Skipped));
  } else if (!IsCovered) {
    Run.Code.noteOpen(Target);
  }
  return skipRecursion(C);
}

} // namespace cuplumb::analysis
