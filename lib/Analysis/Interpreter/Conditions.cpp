// Parting and joining of paths.

#include "cuplumb/Analysis/Interpreter/Interpreter.h"
#include "cuplumb/Analysis/Symbolic/Prover.h"

using namespace clang;

namespace cuplumb::analysis {

State Interpreter::fork(const Term *Test, SourceLocation Site) {
  State &Now = Mem.Now;
  if (!Now.IsReachable)
    return {};
  Test = Make.truth(Test);
  if (std::optional<bool> Holds = lookUp(Now.Where, Test))
    return *Holds ? State() : std::exchange(Now, State());
  State Fails = Now;
  Fails.Where = extend(Make, Now.Where, Test, false, Site);
  Now.Where = extend(Make, Now.Where, Test, true, Site);

  return Fails;
}

void Interpreter::assume(const Term *Test) {
  Mem.Now.Where = extend(Make, Mem.Now.Where, Test, true);
}

const Term *Interpreter::evaluateTest(const Expr *E) {
  return Make.truth(numberOf(evaluate(E)));
}

Value Interpreter::evaluateLogical(const BinaryOperator *E) {
  bool IsAnd = E->getOpcode() == BO_LAnd;
  const Term *Left = evaluateTest(E->getLHS());
  const Term *GoesOn = IsAnd ? Left : Make.isZero(Left);
  State Settled = fork(GoesOn, E->getLHS()->getExprLoc());
  const Term *Short = Make.constant(!IsAnd);
  const Term *Right = isReachable() ? evaluateTest(E->getRHS()) : Short;
  if (!isReachable())
    Right = Short;
  bool Parted = Settled.IsReachable;
  Mem.join(std::move(Settled));
  return {Parted ? Make.select(GoesOn, Right, Short) : Right};
}

Value Interpreter::evaluateChoice(const AbstractConditionalOperator *E,
                                  llvm::function_ref<Value(const Expr *)> Arm) {
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(E)) {
    Value Common = evaluate(Elvis->getCommon());
    Opaques[Elvis->getOpaqueValue()] = Common;
  }
  const Term *Test = evaluateTest(E->getCond());
  State Other = fork(Test, E->getCond()->getExprLoc());
  Value Then = isReachable() ? Arm(E->getTrueExpr()) : Value();
  std::swap(Other, Mem.Now);
  Value Else = isReachable() ? Arm(E->getFalseExpr()) : Value();
  if (!isReachable() || !Other.IsReachable) {
    Value Result = isReachable() ? Else : Then;
    Mem.join(std::move(Other));
    return Result;
  }
  Mem.join(std::move(Other));
  return Mem.choose(Test, Then, Else);
}

void Interpreter::joinAll(std::vector<State> &States) {
  // The latest first: it parted from Now last, so their conditions cancel.
  for (State &Other : llvm::reverse(States))
    Mem.join(std::move(Other));
  States.clear();
}

void Interpreter::stop(const Stmt *Site) {
  Path Failed = Mem.Now.Where;
  if (isReachable() && Failed && Failed->Test->HasBitTest &&
      Failed->Site.isValid()) {
    for (auto [Subject, Bits] : bitTestsIn(Failed->Test)) {
      if (!Subject->IsAddress || Bits > 12)
        continue;
      // It is a contract if no way past the test leaves the address off.
      const Term *Any = Make.symbol({});
      Prover Passing(Make, nullptr, Any);
      Passing.assume(Make.rewrite(Failed->Test,
                                  [&, Tested = Subject](const Term *Part) {
                                    return Part == Tested ? Any : nullptr;
                                  }),
                     !Failed->Holds);
      if (!Passing.isAligned(Any, Bits))
        continue;
      Value Address = Integers.lookup(Subject);
      Mem.Now.Where = Failed->Before;
      emit({.Is = Event::Contract,
            .IsInstruction = true,
            .Alignment = 1U << Bits,
            .Address = Address ? Address : Value{Subject},
            .Operation = "assertion",
            .At = Failed->Site},
           Site);
    }
  }
  Mem.Now = State();
}

} // namespace cuplumb::analysis
