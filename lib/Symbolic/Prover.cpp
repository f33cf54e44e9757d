// Known bits, helped by three symbolic steps where they are not enough:
// lowering a term to a simpler congruent one, subtracting known multiples, and
// trying the cases of a select.

#include "cuplumb/Symbolic/Prover.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned MaxSplits = 6;
/// The first case that fails ends a proof, so a hopeless one stays cheap.
constexpr unsigned FuelForACase = 1000;
constexpr unsigned MaxBits = 30;
constexpr unsigned MaxFactsCombined = 3;

static uint64_t lowBits(uint64_t Value, unsigned Bits) {
  return Value & maskTrailingOnes<uint64_t>(Bits);
}

static KnownBits exactly(int64_t Value) {
  return KnownBits::makeConstant(APInt(64, Value, /*isSigned=*/true));
}

static unsigned knownLowBits(const KnownBits &Known) {
  return (Known.Zero | Known.One).countr_one();
}

static void learn(KnownBits &Known, uint64_t Mask, uint64_t Value) {
  Mask &= ~(Known.Zero | Known.One).getZExtValue();
  Known.One |= Value & Mask;
  Known.Zero |= ~Value & Mask;
}

static std::optional<uint64_t> remainderIn(const KnownBits &Known,
                                           unsigned Bits) {
  if (knownLowBits(Known) < Bits)
    return std::nullopt;
  return lowBits(Known.One.getZExtValue(), Bits);
}

/// The exponent of a division by a constant power of two, or of a shift.
static std::optional<unsigned> shiftOf(const Term *T) {
  if (T->Is != Term::Quotient && T->Is != Term::ShiftRight)
    return std::nullopt;
  const Term *Right = T->Operands[1];
  if (!(Right->constant() > 0))
    return std::nullopt;
  if (T->Is == Term::ShiftRight)
    return Right->Value < MaxBits ? std::optional<unsigned>(Right->Value)
                                  : std::nullopt;
  if (isPowerOf2_64(Right->Value) && Right->Zeros < MaxBits)
    return Right->Zeros;
  return std::nullopt;
}

const Term *closedForm(Terms &Make, const Term *Carried) {
  Symbol &S = *Carried->Sym;
  if (S.Next && !S.Closed) {
    const Term *Step = Make.subtract(S.Next, Carried);
    S.Closed = Step->isFixedIn(*S.In)
                   ? Make.add(S.First, Make.multiply(Step, S.In->Iteration))
                   : nullptr;
  }
  return S.Closed.value_or(nullptr);
}

std::optional<uint64_t> Prover::remainder(const Term *T, unsigned Bits) {
  if (T->Zeros >= Bits)
    return 0;
  Outcome Result = remainderByCases(T, Bits, MaxSplits);
  return Result == NoCase ? 0 : Result;
}

unsigned Prover::zeros(const Term *T, unsigned Limit) {
  unsigned Zeros = std::min<unsigned>(T->Zeros, Limit);
  while (Zeros < Limit && isAligned(T, Zeros + 1))
    ++Zeros;
  return Zeros;
}

Prover::Outcome Prover::remainderByCases(const Term *T, unsigned Bits,
                                         unsigned Splits) {
  Outcome Direct = remainderIn(bitsOf(T, Bits), Bits);
  if (Direct == 0U)
    return Direct;
  if (isContradictory())
    return NoCase;
  // Lowered first, so that the selects in a loop's first value are resolved
  // too.
  T = resolve(T->LastLoop ? lower(T, Bits) : T);
  Direct = remainderIn(bitsOf(T, Bits), Bits);
  const Term *Split = Direct || Splits == 0 ? nullptr : chooseSplit(T, Bits);
  if (!Split || !spendFuel())
    return Direct;

  Outcome Agreed = NoCase;
  for (bool Holds : {true, false}) {
    Prover Case = *this;
    Case.assume(Split, Holds);
    if (Hypotheses.empty())
      *Fuel += FuelForACase;
    Outcome Result = Case.remainderByCases(T, Bits, Splits - 1);
    if (Result == NoCase)
      continue;
    if (!Result || (Agreed != NoCase && Agreed != Result))
      return std::nullopt;
    Agreed = Result;
  }
  return Agreed;
}

const Term *Prover::chooseSplit(const Term *T, unsigned Bits) {
  const Term *Split = nullptr;
  // A peel or a guard holds whichever pointer was chosen, so it goes first.
  walk(resolve(lower(T, Bits)), [&](const Term *Part) {
    if (Split && (Split->HasBitTest || !Part->HasBitTest))
      return false;
    if (Part->IsBoolean && !Part->constant() && !decide(Part))
      Split = Part;
    return Part->Is != Term::Leaf && !Part->IsBoolean && Part->Zeros < Bits;
  });
  if (Split)
    return Split;
  for (auto [Choice, Holds] : reverse(Disjunctions))
    if (Choice->HasBitTest && !decide(Choice->Operands[0]))
      return Choice->Operands[0];
  // A bound may hide the guard: `i < (aligned ? n / 4 : 0)`.
  for (auto [Subject, Bounds] : Ranges)
    walk(Subject, [&](const Term *Part) {
      if (!Split && Part->Is == Term::Select && !decide(Part->Operands[0]))
        Split = Part->Operands[0];
      return !Split && Part->HasSelect;
    });
  return Split;
}

KnownBits Prover::bitsOf(const Term *T, unsigned Bits) {
  if (T->constant())
    return exactly(T->Value);
  KnownBits Known(64);
  Known.Zero.setLowBits(T->Zeros);
  Bits = std::min(Bits, MaxBits);
  if (T->Zeros >= Bits)
    return Known;
  // The entry also answers a question that leads back to itself.
  if (auto [Entry, IsNew] = KnownCache.try_emplace({T, Bits}, Known); !IsNew)
    return Entry->second;
  if (!spendFuel())
    return Known;

  KnownBits FromParts = bitsFromParts(T, Bits);
  learn(Known, (FromParts.Zero | FromParts.One).getZExtValue(),
        FromParts.One.getZExtValue());
  for (const MaskedBits &Fact : Masks)
    if (Fact.Subject == T)
      learn(Known, lowBits(Fact.Mask, MaxBits), Fact.Value);
  KnownCache[{T, Bits}] = Known;
  for (unsigned More = knownLowBits(Known) + 1; More <= Bits; ++More) {
    const Term *Lowered = lower(T, More);
    if (Lowered == T && Multiples.empty())
      break;
    Outcome Result = eliminate(Lowered, More, 0);
    if (!Result)
      break;
    learn(Known, maskTrailingOnes<uint64_t>(More), *Result);
  }
  return KnownCache[{T, Bits}] = Known;
}

KnownBits Prover::bitsOfProduct(const Term *T, unsigned Bits) {
  KnownBits Known = exactly(1);
  for (const Term *Operand : T->Operands)
    Known = KnownBits::mul(Known, bitsOf(Operand, Bits));
  // A test of `h * w` also speaks of `n * h * w`.
  for (auto [Subject, Proved] : Multiples) {
    SmallVector<Addend, 4> Addends = Subject->addends();
    if (Addends.size() != 1 || Subject->constantPart() != 0)
      continue;
    const Term *Part = Addends[0].Atom;
    auto ById = [](const Term *A, const Term *B) { return A->Id < B->Id; };
    if (Part != T && Part->Is == Term::Product &&
        std::includes(T->Operands.begin(), T->Operands.end(),
                      Part->Operands.begin(), Part->Operands.end(), ById))
      learn(Known,
            maskTrailingOnes<uint64_t>(
                bitsOf(Part, Bits).countMinTrailingZeros()),
            0);
  }
  return Known;
}

KnownBits Prover::bitsFromParts(const Term *T, unsigned Bits) {
  ArrayRef<const Term *> Ops = T->Operands;
  KnownBits Known(64);
  if (T->IsBoolean) {
    if (std::optional<bool> Holds = decide(T))
      return exactly(*Holds);
    Known.Zero.setBitsFrom(1);
    return Known;
  }
  if (std::optional<unsigned> Shift = shiftOf(T)) {
    KnownBits Left = bitsOf(Ops[0], Bits + *Shift);
    // Division rounds a negative number the other way, unless it is exact.
    if (T->Is == Term::ShiftRight || Left.countMinTrailingZeros() >= *Shift ||
        rangeOf(Ops[0]).Low >= 0)
      return KnownBits::ashr(Left, exactly(*Shift));
    return Known;
  }
  switch (T->Is) {
  case Term::Constant:
  case Term::Sum:
    Known = exactly(T->Value);
    for (auto [Atom, Factor] : T->Addends) {
      unsigned Free = std::min(trailingZeros(Factor), Bits);
      Known = KnownBits::add(
          Known, KnownBits::mul(bitsOf(Atom, Bits - Free), exactly(Factor)));
    }
    return Known;
  case Term::Product:
    return bitsOfProduct(T, Bits);
  case Term::Remainder: {
    // The dividend less a multiple of the divisor.
    KnownBits Multiple = KnownBits::mul(bitsOf(Ops[1], Bits), KnownBits(64));
    return KnownBits::sub(bitsOf(Ops[0], Bits), Multiple);
  }
  case Term::And:
    return bitsOf(Ops[0], Bits) & bitsOf(Ops[1], Bits);
  case Term::Or:
    return bitsOf(Ops[0], Bits) | bitsOf(Ops[1], Bits);
  case Term::Xor:
    return bitsOf(Ops[0], Bits) ^ bitsOf(Ops[1], Bits);
  case Term::Select:
    if (std::optional<bool> Holds = decide(Ops[0]))
      return bitsOf(Ops[*Holds ? 1 : 2], Bits);
    return bitsOf(Ops[1], Bits).intersectWith(bitsOf(Ops[2], Bits));
  case Term::Leaf: {
    Range R = rangeOf(T);
    if (R.Low >= 0)
      Known.Zero.setHighBits(countl_zero(uint64_t(R.High)));
    return R.Low == R.High ? exactly(R.Low) : Known;
  }
  default:
    return Known;
  }
}

/// Subtracts multiples of tested terms until the low bits of \p T are known.
Prover::Outcome Prover::eliminate(const Term *T, unsigned Bits,
                                  uint64_t UsedFacts) {
  if (Outcome Direct = remainderIn(bitsFromParts(T, Bits), Bits))
    return Direct;
  if (T->Is != Term::Sum)
    if (Outcome Direct = remainderIn(bitsOf(T, Bits), Bits))
      return Direct;
  if (unsigned(popcount(UsedFacts)) == MaxFactsCombined || !spendFuel())
    return std::nullopt;

  for (size_t I = 0; I < std::min<size_t>(Multiples.size(), 64); ++I) {
    auto [Subject, Proved] = Multiples[I];
    bool MayBeRelated = (Subject->SymbolBits & T->SymbolBits) ||
                        (Subject->LastLoop && T->LastLoop);
    if ((UsedFacts >> I & 1) || !MayBeRelated)
      continue;
    const Term *Fact = lower(Subject, Proved);
    // `4 * n` being a multiple of 16 says that `n` is one of 4.
    unsigned Common = trailingZeros(Fact->constantPart());
    for (const Addend &A : Fact->addends())
      Common = std::min(Common, trailingZeros(A.Factor));
    if (Common >= Proved)
      continue;
    Fact = Make->shiftRight(Fact, Make->constant(Common));
    Proved -= Common;

    for (const Addend &Mine : T->addends()) {
      for (const Addend &Theirs : Fact->addends()) {
        unsigned Shift = trailingZeros(Theirs.Factor);
        if (Mine.Atom != Theirs.Atom || trailingZeros(Mine.Factor) < Shift)
          continue;
        APInt Odd(64, Theirs.Factor >> Shift, /*isSigned=*/true);
        int64_t Times = wrappingMul(Mine.Factor >> Shift,
                                    Odd.multiplicativeInverse().getSExtValue());
        if (Proved + trailingZeros(Times) < Bits)
          continue;
        const Term *Rest =
            Make->sum(0, {{T, 1}, {Fact, wrappingMul(Times, -1)}});
        if (Outcome Result = eliminate(lower(Rest, Bits), Bits,
                                       UsedFacts | uint64_t(1) << I))
          return Result;
      }
    }
  }
  return std::nullopt;
}

/// A simpler term with the same low \p Bits.
const Term *Prover::lower(const Term *T, unsigned Bits) {
  if (T->Zeros >= Bits)
    return Make->constant(0);
  if (T->constant() || !spendFuel())
    return T;
  SmallVector<Addend, 8> Parts;
  for (const Addend &A : T->addends()) {
    if (A.Atom->Zeros + trailingZeros(A.Factor) >= Bits)
      continue;
    const Term *Simpler = lowerAddend(A, Bits);
    Parts.push_back(Simpler ? Addend{lower(Simpler, Bits), 1} : A);
  }
  return Make->sum(T->constantPart(), Parts);
}

const Term *Prover::lowerAddend(Addend A, unsigned Bits) {
  auto [Atom, Factor] = A;
  ArrayRef<const Term *> Ops = Atom->Operands;
  unsigned Needed = Bits - trailingZeros(Factor);
  auto Scaled = [&](const Term *T) {
    return T ? Make->scale(T, A.Factor) : nullptr;
  };
  if (Atom->is(Symbol::Carried))
    return Scaled(lowerCarried(Atom, Needed));
  if (Atom->IsBoolean) {
    std::optional<bool> Holds = decide(Atom);
    return Holds ? Make->constant(*Holds * Factor) : nullptr;
  }
  if (Atom->Is == Term::Select) {
    std::optional<bool> Holds = decide(Ops[0]);
    return Holds ? Scaled(Ops[*Holds ? 1 : 2]) : nullptr;
  }
  if (Atom->Is == Term::Remainder && Ops[1]->Zeros >= Needed)
    return Scaled(Ops[0]);
  if (Atom->Is == Term::And && Ops[1]->constant() &&
      lowBits(~Ops[1]->Value, Needed) >>
              std::min<unsigned>(Ops[0]->Zeros, 63) ==
          0)
    return Scaled(Ops[0]);
  if (Atom->Is == Term::Or || Atom->Is == Term::Xor)
    for (unsigned I : {0, 1})
      if (Ops[I]->Zeros >= Needed)
        return Scaled(Ops[1 - I]);

  // `x % m` is `x - x / m * m`, which cancels `x` in `x + m - x % m`.
  if (Atom->Is == Term::Remainder && Ops[1]->constant() > 0)
    return Scaled(Make->sum(
        0, {{Ops[0], 1}, {Make->divide(Ops[0], Ops[1]), -Ops[1]->Value}}));
  if (Atom->Is == Term::And && Ops[1]->constant() > 0 &&
      isMask_64(Ops[1]->Value))
    return Scaled(
        Make->subtract(Ops[0], Make->bitwise(Term::And, Ops[0],
                                             Make->constant(~Ops[1]->Value))));

  // `x / 4 * 4` is `x` when the division is exact.
  std::optional<unsigned> Shift = shiftOf(Atom);
  if (Shift && trailingZeros(Factor) >= *Shift &&
      bitsOf(Ops[0], *Shift).countMinTrailingZeros() >= *Shift)
    return Make->scale(Ops[0], Factor >> *Shift);
  return nullptr;
}

/// The first value of a carried symbol, if no iteration changes the low bits.
const Term *Prover::lowerCarried(const Term *T, unsigned Bits) {
  const Symbol &S = *T->Sym;
  if (!S.Next)
    return nullptr;
  if (Range R = rangeOf(T); R.Low == R.High)
    return Make->constant(R.Low);
  if (const Term *Closed = closedForm(*Make, T))
    return Closed;
  for (const Congruence &Hypothesis : Hypotheses)
    if (Hypothesis.Subject == T)
      return Hypothesis.Bits >= Bits ? S.First : nullptr;
  if (auto [Entry, IsNew] = CarriedCache.try_emplace({T, Bits}); !IsNew)
    return Entry->second;

  // What is known of this iteration says nothing of the earlier ones.
  const Term *Change = Make->subtract(S.Next, S.First);
  Prover Induction(*Make, S.In->BackEdge, Change);
  Induction.Fuel = Fuel;
  Induction.Hypotheses = Hypotheses;
  Induction.Hypotheses.push_back({T, Bits});
  for (auto [Test, Holds] : Tests)
    if (Test->isFixedIn(*S.In))
      Induction.assume(Test, Holds);
  const Term *Result = Induction.isAligned(Change, Bits) ? S.First : nullptr;
  return CarriedCache[{T, Bits}] = Result;
}

} // namespace cuplumb::analysis
