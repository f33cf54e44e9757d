// Breaks tests down into the facts that the prover uses: congruences, known
// bits and ranges.

#include "cuplumb/Symbolic/Prover.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned FuelForAQuestion = 4000;
/// Bits of an equality that are kept as a congruence; wrapping spares these.
constexpr unsigned ExactBits = 24;

Prover::Prover(Terms &Make, Path P, const Term *About)
    : Make(&Make), Fuel(std::make_shared<unsigned>(FuelForAQuestion)) {
  SmallVector<const Condition *> Related = conditionsAbout(P, About);
  for (const Condition *C : reverse(Related))
    assume(C->Test, C->Holds);
}

void Prover::assume(const Term *Test, bool Holds) {
  Test = Make->truth(Test);
  if (Test->constant()) {
    Contradiction |= !Test->equals(Holds);
    return;
  }
  ArrayRef<const Term *> Ops = Test->Operands;
  if (Test->Is == Term::IsZero && Ops[0]->IsBoolean)
    return assume(Ops[0], !Holds);
  for (auto [Earlier, Held] : Tests) {
    if (Earlier == Test) {
      Contradiction |= Held != Holds;
      return;
    }
  }
  Tests.push_back({Test, Holds});
  KnownCache.clear();
  CarriedCache.clear();
  Decisions.clear();

  if (Test->Is == Term::IsZero) {
    Holds ? assumeZero(Ops[0]) : assumeNonZero(Ops[0]);
  } else if (Test->Is == Term::IsNegative) {
    assumeWithin(Ops[0], Holds ? Range{.High = -1} : Range{.Low = 0});
  } else if (Ops[1]->equals(!Holds) || Ops[2]->equals(!Holds)) {
    bool TookThen = Ops[2]->equals(!Holds);
    assume(Ops[0], TookThen);
    assume(Ops[TookThen ? 1 : 2], Holds);
  } else {
    Disjunctions.push_back({Test, Holds});
  }
}

void Prover::assumeZero(const Term *T) {
  assumeWithin(T, {0, 0});
  assumeMultiple(T, ExactBits);
  SmallVector<Addend, 4> Addends = T->addends();
  auto IsMasked = [](const Addend &A) {
    return A.Factor > 0 && A.Atom->Is == Term::And &&
           A.Atom->Operands[1]->constant() > 0;
  };
  if (Addends.size() == 1 && Addends[0].Factor == 1) {
    const Term *Atom = Addends[0].Atom;
    ArrayRef<const Term *> Ops = Atom->Operands;
    int64_t Wanted = wrappingMul(T->constantPart(), -1);
    if (Atom->Is == Term::Or && Wanted == 0)
      for (const Term *Operand : Ops)
        assumeZero(Operand);
    if (Atom->Is == Term::And && Ops[1]->constant()) {
      Masks.push_back({Ops[0], uint64_t(Ops[1]->Value), uint64_t(Wanted)});
      // Low bits that are zero anyway may be missing from the mask.
      uint64_t Covered =
          Ops[1]->Value | maskTrailingOnes<uint64_t>(Ops[0]->Zeros);
      assumeMultiple(Make->add(Ops[0], T->constantPart()),
                     std::min<unsigned>(countr_one(Covered), ExactBits));
    }
    if (Atom->Is == Term::Remainder)
      assumeMultiple(Make->add(Ops[0], T->constantPart()),
                     std::min<unsigned>(Ops[1]->Zeros, ExactBits));
  } else if (T->constantPart() == 0 && all_of(Addends, IsMasked)) {
    // A sum of remainders is zero only if each is.
    for (const Addend &A : Addends)
      assumeZero(A.Atom);
  } else if (Addends.size() == 2 && Addends[0].Factor == -Addends[1].Factor) {
    // `a % 16 == b % 16` holds modulo 16 for a and b themselves.
    for (const BitTest &Test : bitTestsIn(Make->isZero(T)))
      assumeMultiple(T, Test.Bits);
  }
}

void Prover::assumeNonZero(const Term *T) {
  SmallVector<Addend, 4> Addends = T->addends();
  if (Addends.size() != 1 || Addends[0].Factor != 1)
    return;
  // Where only two values are possible, it is the other one.
  const Term *Atom = Addends[0].Atom;
  if (Atom->Is == Term::Remainder && Atom->Operands[1]->equals(2) && T == Atom)
    assumeMultiple(Make->add(Atom->Operands[0], 1), 1);
  if (Atom->Is != Term::And || !(Atom->Operands[1]->constant() > 0))
    return;
  int64_t Bit = Atom->Operands[1]->Value &
                maskTrailingZeros<uint64_t>(Atom->Operands[0]->Zeros);
  int64_t Excluded = wrappingMul(T->constantPart(), -1);
  if (isPowerOf2_64(Bit) && (Excluded == 0 || Excluded == Bit))
    assumeZero(Make->add(Atom, Excluded - Bit));
}

void Prover::assumeMultiple(const Term *T, unsigned Bits) {
  if (Bits == 0 || T->Zeros >= Bits)
    return;
  if (T->Is != Term::Or)
    Multiples.push_back({T, Bits});
  // Low bits that agree cancel in the difference too.
  if (T->Is == Term::Xor)
    assumeMultiple(Make->subtract(T->Operands[0], T->Operands[1]), Bits);
  // What is zero in `a | b` is zero in both.
  SmallVector<Addend, 4> Addends = T->addends();
  if (Addends.size() == 1 && Addends[0].Factor == 1 &&
      Addends[0].Atom->Is == Term::Or)
    for (const Term *Operand : Addends[0].Atom->Operands)
      assumeMultiple(Operand, std::min(Bits, trailingZeros(T->constantPart())));
}

static int64_t addBound(int64_t A, int64_t B, int64_t Unbounded) {
  int64_t Result = 0;
  if (A == Unbounded || B == Unbounded || AddOverflow(A, B, Result))
    return Unbounded;
  return Result;
}

static int64_t scaleBound(int64_t Bound, int64_t Factor) {
  int64_t Result = 0;
  if (Bound == INT64_MIN || Bound == INT64_MAX ||
      MulOverflow(Bound, Factor, Result))
    return (Bound < 0) == (Factor < 0) ? INT64_MAX : INT64_MIN;
  return Result;
}

void Prover::assumeWithin(const Term *T, Range Bounds) {
  // Kept without the constant and with a positive first factor, so that
  // `n > 0` and `n < 4` speak of one term.
  int64_t Shift = wrappingMul(T->constantPart(), -1);
  Bounds = {addBound(Bounds.Low, Shift, INT64_MIN),
            addBound(Bounds.High, Shift, INT64_MAX)};
  T = Make->add(T, Shift);
  if (!T->Addends.empty() && T->Addends[0].Factor < 0) {
    Bounds = {scaleBound(Bounds.High, -1), scaleBound(Bounds.Low, -1)};
    T = Make->scale(T, -1);
  }
  Ranges.push_back({T, Bounds});
  RangeCache.clear();
  // `x & -x` is the largest power of two that divides x.
  if (T->Is == Term::And && Bounds.Low > 1 &&
      Make->add(T->Operands[0], T->Operands[1])->equals(0))
    for (const Term *Operand : T->Operands)
      assumeMultiple(Operand, std::min(Log2_64_Ceil(Bounds.Low), ExactBits));
}

Prover::Range Prover::rangeFromParts(const Term *T) {
  ArrayRef<const Term *> Ops = T->Operands;
  if (T->constant())
    return {T->Value, T->Value};
  if (T->IsBoolean)
    return {0, 1};
  if (T->Is == Term::Sum) {
    Range Total = {T->Value, T->Value};
    for (auto [Atom, Factor] : T->Addends) {
      Range Part = rangeOf(Atom);
      if (Factor < 0)
        std::swap(Part.Low, Part.High);
      Total = {addBound(Total.Low, scaleBound(Part.Low, Factor), INT64_MIN),
               addBound(Total.High, scaleBound(Part.High, Factor), INT64_MAX)};
    }
    return Total;
  }
  if (T->is(Symbol::Index) && T->Sym->Limit && T->Sym->Limit->constant() > 0)
    return {0, T->Sym->Limit->Value - 1};
  if (T->is(Symbol::Index) || T->is(Symbol::Iteration))
    return {.Low = 0};
  if (T->is(Symbol::Extent))
    return {.Low = 1};
  if (T->is(Symbol::Carried))
    if (const Term *Closed = closedForm(*Make, T))
      return rangeOf(Closed);
  if (T->Is == Term::Product &&
      all_of(Ops, [&](const Term *Op) { return rangeOf(Op).Low >= 0; }))
    return {.Low = 0};
  if (T->Is == Term::Select) {
    Range Then = rangeOf(Ops[1]), Else = rangeOf(Ops[2]);
    return {std::min(Then.Low, Else.Low), std::max(Then.High, Else.High)};
  }
  if (Ops.size() != 2 || !(Ops[1]->constant() > 0))
    return {};
  int64_t Right = Ops[1]->Value;
  if (T->Is == Term::And)
    return {0, Right};
  if (T->Is == Term::Remainder)
    return {rangeOf(Ops[0]).Low >= 0 ? 0 : 1 - Right, Right - 1};
  if (T->Is != Term::Quotient && T->Is != Term::ShiftRight)
    return {};
  auto Divide = [&](int64_t Bound) {
    bool Unbounded = Bound == INT64_MIN || Bound == INT64_MAX;
    return Unbounded ? Bound : *compute(T->Is, Bound, Right);
  };
  Range Left = rangeOf(Ops[0]);
  return {Divide(Left.Low), Divide(Left.High)};
}

static bool sameButForSign(const Term *A, const Term *B, int64_t Sign) {
  return equal(
      A->addends(), B->addends(), [&](const Addend &X, const Addend &Y) {
        return X.Atom == Y.Atom && X.Factor == wrappingMul(Y.Factor, Sign);
      });
}

Prover::Range Prover::rangeOf(const Term *T) {
  if (T->constant())
    return {T->Value, T->Value};
  if (auto Known = RangeCache.find(T); Known != RangeCache.end())
    return Known->second;
  if (!spendFuel())
    return {};
  Range Result = rangeFromParts(T);
  for (auto [Subject, Bounds] : Ranges) {
    if (Subject->SymbolBits != T->SymbolBits)
      continue;
    for (int64_t Sign : {1, -1}) {
      if (!sameButForSign(T, Subject, Sign))
        continue;
      Range Signed = Sign > 0 ? Bounds
                              : Range{scaleBound(Bounds.High, -1),
                                      scaleBound(Bounds.Low, -1)};
      Result = {std::max(Result.Low,
                         addBound(Signed.Low, T->constantPart(), INT64_MIN)),
                std::min(Result.High,
                         addBound(Signed.High, T->constantPart(), INT64_MAX))};
    }
  }
  return RangeCache[T] = Result;
}

std::optional<bool> Prover::decide(const Term *Test) {
  if (Test->constant())
    return Test->Value != 0;
  if (auto Known = Decisions.find(Test); Known != Decisions.end())
    return Known->second;
  std::optional<bool> Holds = decideFromParts(Test);
  // Known bits are still growing while they ask, so a doubt may not last.
  if (Holds || !Test->HasBitTest)
    Decisions[Test] = Holds;
  return Holds;
}

std::optional<bool> Prover::decideFromParts(const Term *Test) {
  for (auto [Assumed, Holds] : Tests)
    if (Assumed == Test)
      return Holds;
  ArrayRef<const Term *> Ops = Test->Operands;
  if (!Test->IsBoolean || !spendFuel())
    return std::nullopt;
  if (Test->Is == Term::Select) {
    if (std::optional<bool> Chosen = decide(Ops[0]))
      return decide(Ops[*Chosen ? 1 : 2]);
    std::optional<bool> Then = decide(Ops[1]);
    return Then == decide(Ops[2]) ? Then : std::nullopt;
  }
  if (Ops[0]->IsBoolean) {
    std::optional<bool> Inner = decide(Ops[0]);
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  Range R = rangeOf(Ops[0]);
  if (Test->Is == Term::IsNegative)
    return R.High < 0 || R.Low >= 0 ? std::optional(R.High < 0) : std::nullopt;
  if (R.Low > 0 || R.High < 0 || R.Low == R.High)
    return R.Low == 0;
  return decideByBits(Ops[0]);
}

/// Whether a masked value or a remainder by a power of two is zero.
std::optional<bool> Prover::decideByBits(const Term *T) {
  ArrayRef<const Term *> Ops = T->Operands;
  if ((T->Is != Term::And && T->Is != Term::Remainder) ||
      !(Ops[1]->constant() > 0))
    return std::nullopt;
  uint64_t Mask = Ops[1]->Value - (T->Is == Term::Remainder);
  if (!isMask_64(Mask) || bit_width(Mask) > int(ExactBits))
    return std::nullopt;
  unsigned Bits = bit_width(Mask);
  KnownBits Known = bitsOf(Ops[0], Bits).trunc(Bits);
  if (Known.isZero() || Known.isNonZero())
    return Known.isZero();
  return std::nullopt;
}

const Term *Prover::resolve(const Term *T) {
  return Make->rewrite(T, [&](const Term *Part) -> const Term * {
    if (Part->IsBoolean)
      if (std::optional<bool> Holds = decide(Part))
        return Make->constant(*Holds);
    bool MayHoldTest = Part->HasSelect || Part->Is == Term::Sum;
    return MayHoldTest ? nullptr : Part;
  });
}

/// A tested bit above known ones extends them: `p & 2` after `p & 1`.
void Prover::completeMasks() {
  for (size_t I = 0; I < Masks.size(); ++I) {
    auto [Subject, Mask, Value] = Masks[I];
    unsigned Bits = bit_width(Mask);
    if (Bits >= ExactBits || isMask_64(Mask))
      continue;
    Subject = resolve(Subject);
    KnownBits Known = bitsOf(Subject, Bits);
    uint64_t Ones = Known.One.getZExtValue(), Zeros = Known.Zero.getZExtValue();
    if (unsigned(countr_one(Ones | Zeros | Mask)) < Bits)
      continue;
    Masks.erase(Masks.begin() + I);
    uint64_t Low =
        ((Ones & ~Mask) | (Value & Mask)) & maskTrailingOnes<uint64_t>(Bits);
    assumeMultiple(Make->add(Subject, -int64_t(Low)), Bits);
    KnownCache.clear();
    return completeMasks();
  }
}

bool Prover::isContradictory() {
  if (Contradiction || Examined == Tests.size())
    return Contradiction;
  completeMasks();
  for (size_t I = 0; I < Disjunctions.size() && !Contradiction;) {
    auto [Choice, Holds] = Disjunctions[I];
    ArrayRef<const Term *> Ops = Choice->Operands;
    std::optional<bool> TookThen = decide(Ops[0]);
    if (!TookThen && decide(Ops[1]) == !Holds)
      TookThen = false;
    if (!TookThen && decide(Ops[2]) == !Holds)
      TookThen = true;
    if (!TookThen) {
      ++I;
      continue;
    }
    Disjunctions.erase(Disjunctions.begin() + I);
    assume(Ops[0], *TookThen);
    assume(Ops[*TookThen ? 1 : 2], Holds);
    completeMasks();
    I = 0;
  }
  for (auto [Subject, Bounds] : Ranges) {
    Range R = rangeOf(Subject->HasSelect ? resolve(Subject) : Subject);
    Contradiction |=
        std::max(R.Low, Bounds.Low) > std::min(R.High, Bounds.High);
  }
  for (size_t I = 0; I < Multiples.size() && !Contradiction; ++I) {
    auto [Subject, Bits] = Multiples[I];
    // An equality is left to the ranges, which answer at less cost.
    Contradiction =
        Bits < ExactBits && bitsOf(Subject, Bits).trunc(Bits).isNonZero();
  }
  for (auto [Test, Holds] : Tests)
    if (!Holds && Test->Is == Term::IsZero && Test->HasBitTest)
      Contradiction |= decideByBits(Test->Operands[0]) == true;
  Examined = Tests.size();
  return Contradiction;
}

} // namespace cuplumb::analysis
