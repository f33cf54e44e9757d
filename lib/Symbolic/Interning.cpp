// Stores each term once and derives its attributes from its parts.

#include "cuplumb/Symbolic/Terms.h"

using namespace llvm;

namespace cuplumb::analysis {

// Larger terms are replaced by what is known of their low bits, so that long
// runs of branches cost linear time.
constexpr unsigned MaxDepth = 40;
constexpr unsigned MaxAddends = 24;
constexpr unsigned MaxChoices = 48;

static unsigned mix(unsigned Hash, uint64_t Value) {
  return unsigned(((Hash ^ Value) * 0x9E3779B97F4A7C15ULL) >> 29);
}

static unsigned zerosOf(const Term &T) {
  ArrayRef<const Term *> Ops = T.Operands;
  auto Shifted = [&](int64_t Bits) {
    return Bits >= 0 && Ops[0]->Zeros > Bits ? Ops[0]->Zeros - Bits : 0;
  };
  unsigned Zeros = 0;
  switch (T.Is) {
  case Term::Constant:
  case Term::Sum:
    Zeros = trailingZeros(T.Value);
    for (const Addend &A : T.Addends)
      Zeros = std::min(Zeros, A.Atom->Zeros + trailingZeros(A.Factor));
    return Zeros;
  case Term::Product:
    for (const Term *Operand : Ops)
      Zeros += Operand->Zeros;
    return std::min(Zeros, 63U);
  case Term::Quotient:
    return Ops[1]->constant()
               ? Shifted(isPowerOf2_64(Ops[1]->Value) ? int64_t(Ops[1]->Zeros)
                                                      : -1)
               : 0;
  case Term::ShiftRight:
    return Shifted(Ops[1]->constant().value_or(-1));
  case Term::And:
    return std::max(Ops[0]->Zeros, Ops[1]->Zeros);
  case Term::Remainder:
  case Term::Or:
  case Term::Xor:
    return std::min(Ops[0]->Zeros, Ops[1]->Zeros);
  case Term::Select:
    return std::min(Ops[1]->Zeros, Ops[2]->Zeros);
  default:
    return 0;
  }
}

static void deriveResidue(Term &T) {
  constexpr unsigned MaxBits = 16;
  unsigned Bits = T.Zeros;
  uint64_t Residue = 0;
  if (T.Is == Term::Constant || T.Is == Term::Sum) {
    Bits = MaxBits;
    Residue = T.Value;
    for (auto [Atom, Factor] : T.Addends) {
      Bits = std::min(Bits, Atom->ResidueBits + trailingZeros(Factor));
      Residue += uint64_t(Atom->Residue) * Factor;
    }
  } else if (T.Is == Term::Select) {
    const Term *Then = T.Operands[1], *Else = T.Operands[2];
    Residue = Then->Residue;
    Bits = std::min<unsigned>(std::min(Then->ResidueBits, Else->ResidueBits),
                              trailingZeros(Then->Residue ^ Else->Residue));
  }
  T.ResidueBits = std::min(Bits, MaxBits);
  T.Residue = Residue & maskTrailingOnes<uint64_t>(T.ResidueBits);
}

/// Whether `address & Mask` is still an address, as for `~15` or `-align`.
static bool keepsHighBits(const Term *Mask) {
  if (Mask->constant())
    return Mask->Value < 0 || Mask->Value >= 1 << 24;
  return all_of(Mask->addends(), [](const Addend &A) { return A.Factor < 0; });
}

static void deriveAddress(Term &T) {
  auto Inherit = [&](const Term *From) {
    T.IsAddress = From->IsAddress;
    T.Root = From->Root;
  };
  ArrayRef<const Term *> Ops = T.Operands;
  auto IsAddress = [](const Term *Operand) { return Operand->IsAddress; };
  switch (T.Is) {
  case Term::Sum: {
    // Addresses added and subtracted must leave exactly one.
    int Net = 0;
    const Term *Added = nullptr;
    for (const Addend &A : T.Addends) {
      if (!A.Atom->IsAddress)
        continue;
      Net += A.Factor > 0 ? 1 : -1;
      auto Cancels = [&](const Addend &B) {
        return B.Factor < 0 && B.Atom->Root && B.Atom->Root == A.Atom->Root;
      };
      if (A.Factor > 0 && (!Added || none_of(T.Addends, Cancels)))
        Added = A.Atom;
    }
    if (Net == 1)
      Inherit(Added);
    return;
  }
  case Term::Quotient:
  case Term::ShiftRight:
    return Inherit(Ops[0]);
  case Term::And:
    for (unsigned I : {0, 1})
      if (Ops[I]->IsAddress && keepsHighBits(Ops[1 - I]))
        Inherit(Ops[I]);
    return;
  case Term::Product:
  case Term::Or:
  case Term::Xor:
    if (count_if(Ops, IsAddress) == 1)
      Inherit(*find_if(Ops, IsAddress));
    return;
  case Term::Select:
    T.IsAddress = Ops[1]->IsAddress || Ops[2]->IsAddress;
    if (Ops[1]->Root == Ops[2]->Root || Ops[2]->constant())
      T.Root = Ops[1]->Root;
    else if (Ops[1]->constant())
      T.Root = Ops[2]->Root;
    return;
  default:
    return;
  }
}

static bool looksAtLowBits(const Term *Compared) {
  return any_of(Compared->addends(), [](const Addend &A) {
    return A.Atom->Is == Term::And || A.Atom->Is == Term::Remainder ||
           A.Atom->Is == Term::Or;
  });
}

static void deriveAttributes(Term &T) {
  auto Absorb = [&](const Term *Part) {
    T.Varies |= Part->Varies;
    T.HasSelect |= Part->HasSelect;
    T.HasBitTest |= Part->HasBitTest;
    T.Depth = std::max<unsigned>(T.Depth, Part->Depth + 1);
    T.LastLoop = std::max(T.LastLoop, Part->LastLoop);
    T.SymbolBits |= Part->SymbolBits;
  };
  for (const Term *Operand : T.Operands)
    Absorb(Operand);
  for (const Addend &A : T.Addends)
    Absorb(A.Atom);
  T.Zeros = std::min(zerosOf(T), 64U);
  T.HasSelect |= T.Is == Term::Select;
  T.HasBitTest |= T.Is == Term::IsZero && looksAtLowBits(T.Operands[0]);
  T.IsBoolean = T.equals(0) || T.equals(1) || T.Is == Term::IsZero ||
                T.Is == Term::IsNegative ||
                (T.Is == Term::Select && T.Operands[1]->IsBoolean &&
                 T.Operands[2]->IsBoolean);
  deriveResidue(T);
  deriveAddress(T);
}

static SmallVector<Object *, 8> choicesOf(const Term &T) {
  SmallSetVector<Object *, 8> Roots;
  if (T.IsAddress && !T.Root) {
    for (const Term *Operand : T.Operands)
      Roots.insert_range(Operand->roots());
    for (const Addend &A : T.Addends)
      Roots.insert_range(A.Atom->roots());
  }
  return Roots.takeVector();
}

bool Terms::ByContent::isEqual(const Term *A, const Term *B) {
  if (A == B || B == getEmptyKey() || B == getTombstoneKey() ||
      A == getEmptyKey() || A == getTombstoneKey())
    return A == B;
  return A->Hash == B->Hash && A->Is == B->Is && A->Value == B->Value &&
         A->Operands == B->Operands && A->Addends == B->Addends;
}

const Term *Terms::intern(Term Sketch) {
  Sketch.Hash = mix(mix(Sketch.Is, Sketch.Value), Sketch.Value >> 32);
  for (const Term *Operand : Sketch.Operands)
    Sketch.Hash = mix(Sketch.Hash, Operand->Id);
  for (const Addend &A : Sketch.Addends)
    Sketch.Hash = mix(mix(Sketch.Hash, A.Atom->Id), A.Factor);
  if (auto Existing = Known.find(&Sketch); Existing != Known.end())
    return Abbreviations.lookup_or((*Existing)->Id, *Existing);
  deriveAttributes(Sketch);
  Sketch.Operands = keepAll(Sketch.Operands);
  Sketch.Addends = keepAll(Sketch.Addends);
  Sketch.Choices = keepAll<Object *>(choicesOf(Sketch));
  Sketch.Id = ++Count;
  Term *New = keep(Sketch);
  Known.insert(New);
  if (New->Depth <= MaxDepth && New->Addends.size() <= MaxAddends &&
      New->Choices.size() <= MaxChoices)
    return New;
  const Term *Short = abbreviate(*New);
  return Abbreviations[New->Id] = Short;
}

const Term *Terms::abbreviate(const Term &TooLarge) {
  // The start of an object stays apart, since less may be known of its bits.
  for (auto [Atom, Factor] : TooLarge.Addends) {
    if (Atom->Is != Term::Leaf || !Atom->IsAddress || Factor != 1 ||
        Atom->Root != TooLarge.Root)
      continue;
    SmallVector<Addend, 32> Rest(TooLarge.Addends);
    erase(Rest, Addend{Atom, 1});
    Term Offset{.Is = Term::Sum, .Value = TooLarge.Value};
    Offset.Addends = keepAll<Addend>(Rest);
    deriveAttributes(Offset);
    return add(Atom, abbreviate(*keep(Offset)));
  }
  const Term *Whole = &TooLarge;
  Symbol Short{.Zeros = std::max(TooLarge.ResidueBits, TooLarge.Zeros),
               .Varies = TooLarge.Varies,
               .Lost = Loss::TermLimit,
               .PointsInto = TooLarge.Root};
  if (TooLarge.HasBitTest)
    Short.Hides = keepAll(ArrayRef(Whole));
  Short.In = keep(Loop{.Serial = TooLarge.LastLoop});
  const Term *Leaf = symbol(Short);
  return TooLarge.IsBoolean ? truth(Leaf) : add(Leaf, TooLarge.Residue);
}

const Term *Terms::symbol(const Symbol &Description) {
  Term *T = keep(Term());
  T->Is = Term::Leaf;
  T->Sym = keep(Description);
  T->Id = ++Count;
  T->Zeros = Description.Zeros;
  deriveResidue(*T);
  T->Root = Description.PointsInto;
  T->IsAddress = T->Root;
  T->Varies = Description.Varies || Description.Is == Symbol::Index ||
              Description.Is == Symbol::Iteration ||
              Description.Is == Symbol::Carried;
  T->LastLoop = Description.In ? Description.In->Serial : 0;
  T->SymbolBits = uint64_t(1) << (SymbolCount++ % 64);
  for (const Term *Part : {Description.First, Description.Limit})
    if (Part)
      T->SymbolBits |= Part->SymbolBits;
  for (const Term *Hidden : Description.Hides)
    T->SymbolBits |= Hidden->SymbolBits;
  return T;
}

const Term *Terms::constant(int64_t Value) {
  bool IsSmall = Value >= 0 && Value < std::ssize(SmallConstants);
  if (IsSmall && SmallConstants[Value])
    return SmallConstants[Value];
  Term Sketch;
  Sketch.Value = Value;
  const Term *T = intern(Sketch);
  if (IsSmall)
    SmallConstants[Value] = T;
  return T;
}

const Term *Terms::make(Term::Kind Operator, ArrayRef<const Term *> Operands) {
  Term Sketch;
  Sketch.Is = Operator;
  Sketch.Operands = Operands;
  return intern(Sketch);
}

} // namespace cuplumb::analysis
