// The algebra that gives one spelling to the many ways of writing an offset.

#include "cuplumb/Symbolic/Terms.h"
#include <numeric>

using namespace llvm;

namespace cuplumb::analysis {

const Term *Terms::sum(int64_t Constant, ArrayRef<Addend> Addends) {
  SmallVector<Addend, 8> Flat;
  auto Insert = [&](const Term *Atom, int64_t Factor) {
    auto *At = partition_point(
        Flat, [&](const Addend &A) { return A.Atom->Id < Atom->Id; });
    if (At != Flat.end() && At->Atom == Atom)
      At->Factor = wrappingAdd(At->Factor, Factor);
    else
      Flat.insert(At, {Atom, Factor});
  };
  for (auto [Part, Factor] : Addends) {
    Constant = wrappingAdd(Constant, wrappingMul(Part->constantPart(), Factor));
    if (Part->Is != Term::Sum && Part->Is != Term::Constant)
      Insert(Part, Factor);
    for (const Addend &Inner : Part->Addends)
      Insert(Inner.Atom, wrappingMul(Inner.Factor, Factor));
  }
  erase_if(Flat, [](const Addend &A) { return A.Factor == 0; });
  if (Flat.empty())
    return constant(Constant);
  if (Constant == 0 && Flat.size() == 1 && Flat[0].Factor == 1)
    return Flat[0].Atom;
  Term Sketch;
  Sketch.Is = Term::Sum;
  Sketch.Value = Constant;
  Sketch.Addends = Flat;
  return intern(Sketch);
}

/// The largest number that divides every part of \p T.
static int64_t commonFactor(const Term *T) {
  uint64_t Factor = AbsoluteValue(T->constantPart());
  for (const Addend &A : T->addends())
    Factor = std::gcd(Factor, AbsoluteValue(A.Factor));
  return Factor > 0 && Factor <= INT64_MAX ? int64_t(Factor) : 1;
}

static const Term *divideExactly(Terms &Make, const Term *T, int64_t Divisor) {
  if (Divisor == 1)
    return T;
  SmallVector<Addend, 4> Addends = T->addends();
  for (Addend &A : Addends)
    A.Factor /= Divisor;
  return Make.sum(T->constantPart() / Divisor, Addends);
}

const Term *Terms::multiply(const Term *A, const Term *B) {
  if (A->constant())
    return scale(B, A->Value);
  if (B->constant())
    return scale(A, B->Value);
  int64_t Factor = 1;
  SmallVector<const Term *, 4> Operands;
  for (const Term *Side : {A, B}) {
    int64_t Common = commonFactor(Side);
    Factor = wrappingMul(Factor, Common);
    Side = divideExactly(*this, Side, Common);
    if (Side->Is == Term::Product && Side->Operands.size() < 8)
      append_range(Operands, Side->Operands);
    else
      Operands.push_back(Side);
  }
  sort(Operands, [](const Term *X, const Term *Y) { return X->Id < Y->Id; });
  return scale(make(Term::Product, Operands), Factor);
}

static bool isMultipleOf(const Term *A, const Term *B) {
  return B->constant() > 0 && commonFactor(A) % B->Value == 0;
}

const Term *Terms::divide(const Term *A, const Term *B) {
  if (A->constant() && B->constant())
    return constant(compute(Term::Quotient, A->Value, B->Value).value_or(0));
  if (isMultipleOf(A, B))
    return divideExactly(*this, A, B->Value);
  return A->equals(0) ? A : make(Term::Quotient, {A, B});
}

const Term *Terms::remainder(const Term *A, const Term *B) {
  if (A->constant() && B->constant())
    return constant(compute(Term::Remainder, A->Value, B->Value).value_or(0));
  bool DividesByZeros =
      B->constant() > 0 && isPowerOf2_64(B->Value) && A->Zeros >= B->Zeros;
  // A test of an address stays, even if it must pass: it shows an intent.
  if (A->equals(0) || (DividesByZeros && !A->IsAddress) || isMultipleOf(A, B))
    return constant(0);
  return make(Term::Remainder, {A, B});
}

const Term *Terms::bitwise(Term::Kind Operator, const Term *A, const Term *B) {
  if (A->constant() && B->constant())
    return constant(*compute(Operator, A->Value, B->Value));
  if (A->constant() || (!B->constant() && B->Id < A->Id))
    std::swap(A, B);
  if (A == B)
    return Operator == Term::Xor ? constant(0) : A;
  // `p ^ (p & 15)` clears the bits.
  if (Operator == Term::Xor && B->Is == Term::And && B->Operands[0] == A)
    return subtract(A, B);
  if (B->equals(0))
    return Operator == Term::And ? B : A;
  if (A->IsBoolean && B->IsBoolean) {
    if (Operator == Term::And)
      return select(A, B, constant(0));
    return select(A, Operator == Term::Or ? constant(1) : isZero(B), B);
  }
  if (B->constant()) {
    uint64_t Zeros = maskTrailingOnes<uint64_t>(A->Zeros);
    bool OnlyZeros = (uint64_t(B->Value) & ~Zeros) == 0;
    if (OnlyZeros && !(A->IsAddress && Operator == Term::And))
      return Operator == Term::And ? constant(0) : add(A, B);
    if (Operator == Term::And && (uint64_t(B->Value) | Zeros) == UINT64_MAX)
      return A;
  }
  return make(Operator, {A, B});
}

const Term *Terms::shiftLeft(const Term *A, const Term *B) {
  return multiply(A, B->constant()
                         ? constant(*compute(Term::PowerOfTwo, B->Value, 0))
                         : make(Term::PowerOfTwo, {B}));
}

const Term *Terms::shiftRight(const Term *A, const Term *B) {
  if (A->constant() && B->constant())
    return constant(*compute(Term::ShiftRight, A->Value, B->Value));
  if (B->constant() >= 0 && B->Value < 62 &&
      trailingZeros(commonFactor(A)) >= B->Value)
    return divideExactly(*this, A, int64_t(1) << B->Value);
  return make(Term::ShiftRight, {A, B});
}

/// Turns a test of `c ? 16 : 4` into a test of `c`.
const Term *Terms::distributeTest(Term::Kind Test, const Term *A) {
  SmallVector<Addend, 4> Addends = A->addends();
  if (Addends.size() != 1)
    return nullptr;
  auto [Atom, Factor] = Addends[0];
  const Term *Choice = Atom, *Then = constant(1), *Else = constant(0);
  if (Atom->Is == Term::Select && !Atom->IsBoolean) {
    Choice = Atom->Operands[0];
    Then = Atom->Operands[1];
    Else = Atom->Operands[2];
    if (!Then->constant() && !Else->constant())
      return nullptr;
  } else if (!Atom->IsBoolean || (A == Atom && Test == Term::IsZero)) {
    return nullptr;
  }
  auto Apply = [&](const Term *Arm) {
    Arm = sum(A->constantPart(), {{Arm, Factor}});
    return Test == Term::IsZero ? isZero(Arm) : isNegative(Arm);
  };
  return select(Choice, Apply(Then), Apply(Else));
}

static bool isNegation(const Term *T) {
  return T->Is == Term::IsZero && T->Operands[0]->IsBoolean;
}

const Term *Terms::isZero(const Term *A) {
  if (A->constant())
    return constant(A->Value == 0);
  if (isNegation(A))
    return A->Operands[0];
  SmallVector<Addend, 4> Addends = A->addends();
  if (A->Root && any_of(Addends, [](const Addend &Part) {
        return Part.Atom->is(Symbol::Address) && Part.Atom->Sym->NonZero;
      }))
    return constant(0);
  if (const Term *Distributed = distributeTest(Term::IsZero, A))
    return Distributed;
  if (Addends[0].Factor < 0)
    A = scale(A, -1);
  return make(Term::IsZero, {A});
}

const Term *Terms::isNegative(const Term *A) {
  if (A->constant())
    return constant(A->Value < 0);
  if (const Term *Distributed = distributeTest(Term::IsNegative, A))
    return Distributed;
  // `x & 15` is never negative, so `> 0` and `< 1` are tests for zero.
  if (A->Addends.size() == 1) {
    auto [Atom, Factor] = A->Addends[0];
    if (Atom->Is == Term::And && Atom->Operands[1]->constant() > 0) {
      if (Factor == -1 && A->Value == 0)
        return truth(Atom);
      if (Factor == 1 && A->Value == -1)
        return isZero(Atom);
    }
  }
  return make(Term::IsNegative, {A});
}

const Term *Terms::select(const Term *Test, const Term *Then,
                          const Term *Else) {
  Test = truth(Test);
  if (isNegation(Test))
    return select(Test->Operands[0], Else, Then);
  if (Test->constant())
    return Test->Value ? Then : Else;
  if (Then->Is == Term::Select && Then->Operands[0] == Test)
    Then = Then->Operands[1];
  if (Else->Is == Term::Select && Else->Operands[0] == Test)
    Else = Else->Operands[2];
  if (Then == Else)
    return Then;
  if (Then->equals(1) && Else->equals(0))
    return Test;
  if (Then->equals(0) && Else->equals(1))
    return make(Term::IsZero, {Test});

  // What both sides share stays outside, so `c ? p + 4 : p` is still `p` plus
  // an offset.
  SmallVector<Addend, 4> Shared = Then->addends(), Others = Else->addends();
  erase_if(Shared, [&](const Addend &A) {
    return none_of(Others, [&](const Addend &B) {
      return A.Atom == B.Atom && A.Factor == B.Factor;
    });
  });
  if (Shared.empty())
    return make(Term::Select, {Test, Then, Else});
  const Term *Common = sum(0, Shared);
  return add(Common,
             select(Test, subtract(Then, Common), subtract(Else, Common)));
}

const Term *Terms::rebuild(const Term *Old, ArrayRef<const Term *> Parts) {
  switch (Old->Is) {
  case Term::Sum: {
    SmallVector<Addend, 8> Addends;
    for (auto [Part, Before] : zip(Parts, Old->Addends))
      Addends.push_back({Part, Before.Factor});
    return sum(Old->Value, Addends);
  }
  case Term::Product: {
    const Term *Result = Parts[0];
    for (const Term *Part : Parts.drop_front())
      Result = multiply(Result, Part);
    return Result;
  }
  case Term::Quotient:
    return divide(Parts[0], Parts[1]);
  case Term::Remainder:
    return remainder(Parts[0], Parts[1]);
  case Term::PowerOfTwo:
    return shiftLeft(constant(1), Parts[0]);
  case Term::ShiftRight:
    return shiftRight(Parts[0], Parts[1]);
  case Term::IsZero:
    return isZero(Parts[0]);
  case Term::IsNegative:
    return isNegative(Parts[0]);
  case Term::Select:
    return select(Parts[0], Parts[1], Parts[2]);
  default:
    return bitwise(Old->Is, Parts[0], Parts[1]);
  }
}

const Term *Terms::rewrite(const Term *T, Replacer Replace,
                           Replacements &Done) {
  if (const Term *Result = Done.lookup(T))
    return Result;
  const Term *Result = Replace(T);
  if (!Result) {
    SmallVector<const Term *, 8> Before(T->Operands), After;
    for (const Addend &A : T->Addends)
      Before.push_back(A.Atom);
    for (const Term *Inner : Before)
      After.push_back(rewrite(Inner, Replace, Done));
    Result = Before == After ? T : rebuild(T, After);
  }
  return Done[T] = Result;
}

std::optional<AddressChoice> choiceIn(Terms &Make, const Term *Address) {
  if (!Address->HasSelect || !Address->IsAddress)
    return std::nullopt;
  for (auto [Atom, Factor] : Address->addends()) {
    if (Atom->Is != Term::Select || !Atom->IsAddress || Factor != 1)
      continue;
    auto With = [&, Choice = Atom](const Term *Arm) {
      return Make.sum(0, {{Address, 1}, {Choice, -1}, {Arm, 1}});
    };
    return AddressChoice{Atom->Operands[0], With(Atom->Operands[1]),
                         With(Atom->Operands[2])};
  }
  return std::nullopt;
}

} // namespace cuplumb::analysis
