// Whatever the prover says of a random path holds in each execution that takes
// the path.

#include "cuplumb/Analysis/Symbolic/Prover.h"
#include "World.h"
#include <bitset>
#include <gtest/gtest.h>

namespace cuplumb::analysis {
namespace {

constexpr unsigned Seeds = 4000;

/// A path that some execution takes, and a number that it may say much about.
struct Scene {
  explicit Scene(unsigned Seed) : W(Seed) {
    if (W.below(3) == 0)
      W.enterLoop();
    Expression Base = W.number(W.below(3));
    Subject = W.below(4) ? W.near(Base) : Base;
    Text =
        "seed " + std::to_string(Seed) + ": " + Subject.Text + "\n" + W.Legend;
    Takes.set();
    for (unsigned Count = 1 + W.below(3); Count > 0; --Count)
      pass(W.below(3) ? W.bitTest(W.below(2) ? Base : W.near(Base))
                      : W.test(1));
  }

  void pass(const Expression &Test) {
    // The arm where it holds says more, so that is taken if any execution does.
    std::bitset<Runs> Passes;
    for (unsigned Run = 0; Run < Runs; ++Run)
      Passes[Run] = Test.Values[Run] != 0;
    bool Holds =
        (Takes & Passes).any() && ((Takes & ~Passes).none() || W.below(3));
    Takes &= Holds ? Passes : ~Passes;
    Where = extend(W.Make, Where, Test.Abstract, Holds);
    Text += (Holds ? "\nif " : "\nunless ") + Test.Text;
  }

  template <typename Claim>
  bool always(const Expression &E, Claim IsTrue) const {
    for (unsigned Run = 0; Run < Runs; ++Run)
      if (Takes[Run] && !IsTrue(E.Values[Run]))
        return false;
    return true;
  }

  World W;
  Expression Subject;
  Path Where = nullptr;
  std::bitset<Runs> Takes;
  std::string Text;
};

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
    Path Fork = S.Where;
    std::bitset<Runs> AtFork = S.Takes;
    S.pass(S.W.bitTest(S.Subject));
    S.pass(S.W.test(0));
    Path First = std::exchange(S.Where, Fork);
    std::bitset<Runs> TakesFirst = std::exchange(S.Takes, AtFork);
    S.Text += "\nor, for the last two,";
    S.pass(S.W.bitTest(S.Subject));
    S.Where = join(S.W.Make, First, S.Where).Either;
    S.Takes |= TakesFirst;
    Answers += expectTrueRemainder(S);
  }
  EXPECT_GT(Answers, Seeds / 10);
}

TEST(Prover, DecisionsAreTrue) {
  unsigned Answers = 0;
  for (unsigned Seed = 0; Seed < Seeds && !HasFailure(); ++Seed) {
    Scene S(Seed);
    Expression Test = S.W.below(2) ? S.W.bitTest(S.Subject) : S.W.test(1);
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
