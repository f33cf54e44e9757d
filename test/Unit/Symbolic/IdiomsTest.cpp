// The spellings of rounding, guarding and peeling that must be proved, and to
// no more bits than they give.

#include "cuplumb/Symbolic/Prover.h"
#include <gtest/gtest.h>

namespace cuplumb::analysis {
namespace {

/// Lets terms be written as C expressions.
struct Formula {
  Terms &Make;
  const Term *T;

  const Term *of(int64_t Value) const { return Make.constant(Value); }
  static const Term *of(Formula F) { return F.T; }
  Formula operator+(auto B) const { return {Make, Make.add(T, of(B))}; }
  Formula operator-(auto B) const { return {Make, Make.subtract(T, of(B))}; }
  Formula operator*(auto B) const { return {Make, Make.multiply(T, of(B))}; }
  Formula operator/(auto B) const { return {Make, Make.divide(T, of(B))}; }
  Formula operator%(auto B) const { return {Make, Make.remainder(T, of(B))}; }
  Formula operator&(auto B) const {
    return {Make, Make.bitwise(Term::And, T, of(B))};
  }
  Formula operator|(auto B) const {
    return {Make, Make.bitwise(Term::Or, T, of(B))};
  }
  Formula operator^(auto B) const {
    return {Make, Make.bitwise(Term::Xor, T, of(B))};
  }
  Formula operator<<(auto B) const { return {Make, Make.shiftLeft(T, of(B))}; }
  Formula operator>>(auto B) const { return {Make, Make.shiftRight(T, of(B))}; }
  Formula operator<(auto B) const { return {Make, Make.less(T, of(B))}; }
  Formula operator-() const { return {Make, Make.scale(T, -1)}; }
  Formula operator!() const { return {Make, Make.isZero(T)}; }
  Formula choose(auto Then, auto Else) const {
    return {Make, Make.select(T, of(Then), of(Else))};
  }
};

class Idioms : public testing::Test {
protected:
  Formula symbol(const Symbol &Description = {}) {
    return {Make, Make.symbol(Description)};
  }
  void assume(Formula Test) { Where = extend(Make, Where, Test.T, true); }
  unsigned alignmentOf(Formula F) {
    return 1U << Prover(Make, Where, F.T).zeros(F.T, 8);
  }
  Formula carried(Formula First) {
    TheLoop.Iteration = symbol({.Is = Symbol::Iteration, .In = &TheLoop}).T;
    return symbol({.Is = Symbol::Carried, .In = &TheLoop, .First = First.T});
  }

  Terms Make;
  Path Where = nullptr;
  Loop TheLoop{.Serial = 1};
  Formula P = symbol(), Q = symbol(), N = symbol();
};

TEST_F(Idioms, RoundingUp) {
  EXPECT_EQ(alignmentOf((P + 15) & -16), 16U);
  EXPECT_EQ(alignmentOf((P + 15) / 16 * 16), 16U);
  EXPECT_EQ(alignmentOf((P + 15) >> 4 << 4), 16U);
  EXPECT_EQ(alignmentOf(((P - 1) | 15) + 1), 16U);
  EXPECT_EQ(alignmentOf(P + (-P & 15)), 16U);
  EXPECT_EQ(alignmentOf(P + 16 - P % 16), 16U);
  EXPECT_EQ(alignmentOf(P + (-(P % 16) + 16) % 16), 16U);
  EXPECT_EQ(alignmentOf(P + ((-(P & 15) + 16) & 15)), 16U);
  EXPECT_EQ(alignmentOf(P + 15 - (P + 15) % 16), 16U);
  EXPECT_EQ(alignmentOf((P % 16).choose(P + 16 - P % 16, P)), 16U);
}

TEST_F(Idioms, RoundingDown) {
  EXPECT_EQ(alignmentOf(P & -16), 16U);
  EXPECT_EQ(alignmentOf(P / 16 * 16), 16U);
  EXPECT_EQ(alignmentOf(P - P % 16), 16U);
  EXPECT_EQ(alignmentOf(P - (P & 15)), 16U);
}

TEST_F(Idioms, RoundingThatIsWrong) {
  EXPECT_EQ(alignmentOf(P + P % 16), 2U);
  EXPECT_EQ(alignmentOf(P + 16 - Q % 16), 1U);
  EXPECT_EQ(alignmentOf((P + 15) & ~16), 1U);
  EXPECT_EQ(alignmentOf((P + 11) / 12 * 12), 4U);
}

TEST_F(Idioms, OneGuardForSeveralOperands) {
  assume(!((P | Q | N) & 15));
  EXPECT_EQ(alignmentOf(P + N * symbol()), 16U);
  EXPECT_EQ(alignmentOf(Q), 16U);
  EXPECT_EQ(alignmentOf(Q + 8), 8U);
}

TEST_F(Idioms, GuardOfASumSaysNothingOfItsParts) {
  assume(!((P + N * 4) % 16));
  EXPECT_EQ(alignmentOf(P + (N + Q * 4) * 4), 16U);
  EXPECT_EQ(alignmentOf(N), 1U);
}

TEST_F(Idioms, GuardHiddenInABound) {
  Formula I = symbol({.Is = Symbol::Index});
  assume(I < (P % 16).choose(0, N / 4));
  EXPECT_EQ(alignmentOf(P + I * 16), 16U);
}

TEST_F(Idioms, PeelingByACount) {
  Formula Floats = symbol({.Zeros = 2});
  EXPECT_EQ(alignmentOf(Floats + (-Floats & 15) / 4 * 4), 16U);
  EXPECT_EQ(alignmentOf(Floats + (-(Floats % 16) + 16) % 16 / 4 * 4), 16U);
  EXPECT_EQ(alignmentOf(Floats + (-(Floats >> 2) & 3) * 4), 16U);
}

TEST_F(Idioms, PeelingThatStopsAtTheEnd) {
  Formula Padding = -P & 15, Head = (N < Padding).choose(N, Padding);
  EXPECT_EQ(alignmentOf(P + Head), 1U);
  assume(Head < N);
  EXPECT_EQ(alignmentOf(P + Head), 16U);
}

TEST_F(Idioms, PeelingByALoop) {
  Formula Cursor = carried(P);
  Cursor.T->Sym->Next = (Cursor + 1).T;
  assume(!(Cursor % 16));
  EXPECT_EQ(alignmentOf(Cursor), 16U);
  EXPECT_EQ(alignmentOf(P), 1U);
}

TEST_F(Idioms, StepsThatVaryKeepTheirCommonFactor) {
  Formula Cursor = carried(P & -16);
  Cursor.T->Sym->Next = (Cursor + symbol({.In = &TheLoop}) * 8).T;
  EXPECT_EQ(alignmentOf(Cursor), 8U);
}

TEST_F(Idioms, Swizzle) {
  EXPECT_EQ(alignmentOf(P * 128 + ((Q * 16) ^ ((P & 7) << 4))), 16U);
}

TEST_F(Idioms, ContradictoryGuards) {
  assume(!(P % 16));
  assume(P % 8);
  EXPECT_TRUE(Prover(Make, Where, P.T).isContradictory());
}

} // namespace
} // namespace cuplumb::analysis
