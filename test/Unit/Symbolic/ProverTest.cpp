// Whatever the prover says of a random path holds in each execution that takes
// the path.

#include "cuplumb/Symbolic/Prover.h"
#include "Scene.h"
#include <gtest/gtest.h>

namespace cuplumb::analysis {
namespace {

constexpr unsigned Seeds = 4000;

/// Returns whether there was an answer.
bool expectTrueRemainder(Scene &S) {
  unsigned Bits = 1 + S.W.below(4);
  const Term *T = S.Subject.Abstract;
  std::optional<uint64_t> Answer =
      Prover(S.W.Make, S.Where, T).remainder(T, Bits);
  if (!Answer)
    return false;
  EXPECT_TRUE(
      S.always(S.Subject,
               [&](uint64_t Value) { return Value % (1U << Bits) == *Answer; }))
      << S.Text << "\nsaid to be " << *Answer << " modulo " << (1U << Bits);
  return T->Zeros < Bits;
}

TEST(Prover, RemaindersAreTrue) {
  unsigned Answers = 0;
  for (unsigned Seed = 0; Seed < Seeds && !HasFailure(); ++Seed) {
    Scene S(Seed);
    Answers += expectTrueRemainder(S);
  }
  EXPECT_GT(Answers, Seeds / 10);
}

TEST(Prover, RemaindersAreTrueAfterAJoin) {
  unsigned Answers = 0;
  for (unsigned Seed = 0; Seed < Seeds && !HasFailure(); ++Seed) {
    Scene S(Seed);
    S.forkAndJoin();
    Answers += expectTrueRemainder(S);
  }
  EXPECT_GT(Answers, Seeds / 10);
}

TEST(Prover, DecisionsAreTrue) {
  unsigned Answers = 0;
  for (unsigned Seed = 0; Seed < Seeds && !HasFailure(); ++Seed) {
    Scene S(Seed);
    Expression Test = S.question();
    std::optional<bool> Answer =
        Prover(S.W.Make, S.Where, Test.Abstract).decide(Test.Abstract);
    if (!Answer)
      continue;
    Answers += !Test.Abstract->constant();
    EXPECT_TRUE(S.always(Test, [&](bool Holds) { return Holds == *Answer; }))
        << S.Text << "\n"
        << Test.Text << " is said to be " << *Answer;
  }
  EXPECT_GT(Answers, Seeds / 20);
}

TEST(Prover, APathThatIsTakenIsNotContradictory) {
  for (unsigned Seed = 0; Seed < Seeds && !HasFailure(); ++Seed) {
    Scene S(Seed);
    EXPECT_FALSE(
        Prover(S.W.Make, S.Where, S.Subject.Abstract).isContradictory())
        << S.Text;
  }
}

} // namespace
} // namespace cuplumb::analysis
