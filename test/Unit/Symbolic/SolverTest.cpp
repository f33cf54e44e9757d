// Z3 looks for an execution that contradicts the prover. Unlike ProverTest, it
// finds rare ones, and can judge a path that is said to be impossible.
//
// CUPLUMB_SOLVER_SCENES sets how many scenes each test draws.

#include "Solver.h"
#include "cuplumb/Symbolic/Prover.h"
#include <gtest/gtest.h>

namespace cuplumb::analysis {
namespace {

unsigned sceneCount() {
  const char *Wanted = std::getenv("CUPLUMB_SOLVER_SCENES");
  return Wanted ? std::stoul(Wanted) : 600;
}

class Z3 : public testing::Test {
protected:
  void forEachScene(llvm::function_ref<void(Scene &)> Ask) {
    for (unsigned Seed = 0; Seed < sceneCount(); ++Seed) {
      Scene S(Seed);
      if (Seed % 4 == 0)
        S.forkAndJoin();
      Ask(S);
    }
    EXPECT_EQ(Wrong, 0U) << "the shortest:\n" << Shortest;
    // A prover that never answered, or a solver that gave up, would pass.
    EXPECT_GT(Confirmed, sceneCount() / 20);
    EXPECT_LT(TooHard, Confirmed / 10);
  }

  void count(z3::check_result Result, z3::check_result Expected,
             llvm::function_ref<std::string()> Describe) {
    Confirmed += Result == Expected;
    TooHard += Result == z3::unknown;
    if (Result == Expected || Result == z3::unknown)
      return;
    std::string Text = Describe();
    if (Wrong++ == 0 || Text.size() < Shortest.size())
      Shortest = Text;
  }

  void expectNone(const Scene &S, const std::string &Verdict,
                  llvm::function_ref<z3::expr(Solver &)> Counterexample) {
    Solver Executions(Context, S.Routes);
    count(Executions.find(Counterexample(Executions)), z3::unsat, [&] {
      return S.Text + "\n" + Verdict + ", but not for" + Executions.example();
    });
  }

  z3::context Context;
  unsigned Confirmed = 0, TooHard = 0, Wrong = 0;
  std::string Shortest;
};

TEST_F(Z3, ConfirmsRemainders) {
  forEachScene([&](Scene &S) {
    const Term *T = S.Subject.Abstract;
    // The answer with the most bits is the boldest.
    for (unsigned Bits = 5; Bits > 0 && !T->constant(); --Bits) {
      auto Answer = Prover(S.W.Make, S.Where, T).remainder(T, Bits);
      if (!Answer)
        continue;
      std::string Verdict = "said to be " + std::to_string(*Answer) +
                            " modulo " + std::to_string(1U << Bits);
      return expectNone(S, Verdict, [&](Solver &Value) {
        return Value[T].extract(Bits - 1, 0) != Context.bv_val(*Answer, Bits);
      });
    }
  });
}

TEST_F(Z3, ConfirmsDecisions) {
  forEachScene([&](Scene &S) {
    Expression Test = S.question();
    const Term *T = Test.Abstract;
    std::optional<bool> Answer = Prover(S.W.Make, S.Where, T).decide(T);
    if (!Answer || T->constant())
      return;
    expectNone(S, Test.Text + (*Answer ? " said to hold" : " said not to hold"),
               [&](Solver &Value) { return Value[T] != int(*Answer); });
  });
}

TEST_F(Z3, ConfirmsContradictions) {
  forEachScene([&](Scene &S) {
    Expression Test = S.question();
    if (Test.Abstract->constant())
      return;
    S.force(Test, S.W.below(2));
    if (Prover(S.W.Make, S.Where, Test.Abstract).isContradictory())
      expectNone(S, "said to be impossible",
                 [&](Solver &) { return Context.bool_val(true); });
  });
}

// A translation that lost executions would confirm anything.
TEST_F(Z3, FindsTheExecutionsThatAreKnown) {
  forEachScene([&](Scene &S) {
    unsigned Run = S.W.below(Runs);
    if (!S.Takes[Run])
      return;
    Solver Value(Context, S.Routes);
    const Term *T = S.Subject.Abstract;
    z3::expr Same = Value[T] == Context.bv_val(S.Subject.Values[Run], 64);
    for (const Term *Leaf : symbolsOf(T))
      Same = Same && Value[Leaf] == Context.bv_val(*S.W.sample(Leaf, Run), 64);
    count(Value.find(Same), z3::sat, [&] { return S.Text; });
  });
}

} // namespace
} // namespace cuplumb::analysis
