// Terms against plain arithmetic.

#include "World.h"
#include <gtest/gtest.h>

namespace cuplumb::analysis {
namespace {

constexpr unsigned Seeds = 1500;

Expression randomNumber(World &W) {
  if (W.below(3) == 0)
    W.enterLoop();
  return W.number(1 + W.below(3));
}

TEST(Arithmetic, NormalFormKeepsTheValue) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    World W(Seed);
    Expression E = randomNumber(W);
    for (unsigned Run = 0; Run < Runs; Run += 4)
      ASSERT_EQ(W.sample(E.Abstract, Run), E.Values[Run])
          << "seed " << Seed << ": " << E.Text << "\n"
          << W.Legend;
  }
}

TEST(Arithmetic, AttributesAreTrueOfEveryValue) {
  unsigned WithZeros = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    World W(Seed);
    Expression E = randomNumber(W);
    WithZeros += E.Abstract->Zeros > 0;
    for (int64_t Value : E.Values) {
      ASSERT_LE(E.Abstract->Zeros, trailingZeros(Value)) << E.Text;
      ASSERT_TRUE(!E.Abstract->IsBoolean || Value == 0 || Value == 1) << E.Text;
    }
  }
  EXPECT_GT(WithZeros, Seeds / 10);
}

TEST(Arithmetic, RewritingSymbolsToNumbersFoldsToTheValue) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    World W(Seed);
    Expression E = randomNumber(W);
    unsigned Run = W.below(Runs);
    const Term *Folded = W.Make.rewrite(E.Abstract, [&](const Term *Part) {
      return Part->Is == Term::Leaf
                 ? W.Make.constant(W.sample(Part, Run).value_or(0))
                 : nullptr;
    });
    ASSERT_EQ(Folded->constant(), E.Values[Run])
        << "seed " << Seed << ": " << E.Text;
  }
}

TEST(Arithmetic, EqualSumsAreOneTerm) {
  Terms Make;
  const Term *A = Make.symbol({}), *B = Make.symbol({});
  EXPECT_EQ(Make.add(A, B), Make.add(B, A));
  EXPECT_EQ(Make.subtract(Make.add(A, B), B), A);
  EXPECT_EQ(Make.shiftLeft(A, Make.constant(2)), Make.scale(A, 4));
  EXPECT_EQ(Make.multiply(Make.scale(A, 4), B),
            Make.scale(Make.multiply(B, A), 4));
}

TEST(Arithmetic, DivisionByZeroSpoilsASample) {
  Terms Make;
  auto Zero = [](const Term *, Sample &) { return Number{0}; };
  Sample S(Make, Zero);
  S[Make.divide(Make.constant(1), Make.symbol({}))];
  EXPECT_FALSE(S.isValid());
}

} // namespace
} // namespace cuplumb::analysis
