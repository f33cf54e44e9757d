// cuplumb-misaligned-access
//
// It needs a witness: a thread or iteration that is off for any input, or for
// an input that the program itself admits.

#include "Registry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned MaxPeelDepth = 12;

/// The inputs on which the program branches to pick an offset. It admits each
/// arm, unless what it tests is not an input, such as the result of a query.
static std::optional<Admission> branchesTaken(Suspect &Access) {
  const Term *Address = Access.E.Claimed;
  for (auto [Atom, Factor] : partsOf(Access.Make, Address))
    if (!Atom->IsBoolean && !Atom->is(Symbol::Address) &&
        Atom->Zeros + trailingZeros(Factor) < Access.Bits)
      return std::nullopt;
  Admission Arms;
  bool IsOfInputs = true;
  walk(Address, [&](const Term *Part) {
    if (!Part->IsBoolean || Part->constant())
      return Part->Zeros < Access.Bits;
    // A test of low bits may be there to make up for a base that is not round.
    IsOfInputs &= !Part->HasBitTest || !Access.root() || Access.root()->IsNew;
    for (const Term *Leaf : symbolsOf(Part)) {
      IsOfInputs &= !Leaf->IsAddress &&
                    (Leaf->Varies || isInput(Leaf, Access.Facts.Seen));
      if (Leaf->is(Symbol::Unknown))
        Arms.Free.insert(Leaf);
    }
    return false;
  });
  return IsOfInputs ? std::optional(Arms) : std::nullopt;
}

/// Numbers from the data that index records. A number that is scaled by a power
/// of two may be an offset that is round by convention; no convention makes 3
/// or 7 times a number round.
static std::optional<Admission> recordIndices(Suspect &Access) {
  Admission Indices;
  for (auto [Atom, Factor] : partsOf(Access.Make, Access.E.Claimed))
    if (Atom->is(Symbol::Unknown) && Atom->Varies && Factor > 0 &&
        !isPowerOf2_64(Factor) && Atom->Zeros == 0 &&
        trailingZeros(Factor) < Access.Bits)
      Indices.Free.insert(Atom);
  return Indices;
}

/// Shares that run from `n * i / k` to the next such bound are computed so
/// because `k` need not divide `n`, and then begin at any element.
static std::optional<Admission> unevenShares(Suspect &Access) {
  for (auto [Atom, Factor] : partsOf(Access.Make, Access.E.Claimed)) {
    if (Atom->Is != Term::Quotient || Atom->Operands[0]->Is != Term::Product ||
        Atom->Operands[1]->constant() || trailingZeros(Factor) >= Access.Bits)
      continue;
    for (const Term *Index : Atom->Operands[0]->Operands) {
      const Term *Next = Access.Make.rewrite(Atom, [&](const Term *Part) {
        return Part == Index ? Access.Make.add(Part, 1) : nullptr;
      });
      if (any_of(conditionsAbout(Access.E.Where, Atom),
                 [&](const Condition *C) { return contains(C->Test, Next); }))
        return Admission{symbolsOf(Atom)};
    }
  }
  return std::nullopt;
}

/// The base of another object whose low bits are added to \p T, or null.
static const Term *foreignPhaseIn(const Term *T, const Object *Own) {
  for (const Addend &A : T->addends()) {
    ArrayRef<const Term *> Operands = A.Atom->Operands;
    if ((A.Atom->Is == Term::And || A.Atom->Is == Term::Remainder) &&
        Operands[1]->constant() > 0)
      for (const Addend &Part : Operands[0]->addends())
        if (Part.Atom->is(Symbol::Address) && Part.Atom->Root != Own)
          return Part.Atom;
    if (A.Atom->IsBoolean || A.Atom->Depth > MaxPeelDepth)
      continue;
    for (const Term *Operand : Operands.drop_front(A.Atom->Is == Term::Select))
      if (const Term *Found = foreignPhaseIn(Operand, Own))
        return Found;
  }
  return nullptr;
}

/// Code that steps by the low bits of one pointer admits that those vary. If it
/// steps another pointer by them, the two beliefs contradict each other.
static std::optional<Admission> phaseOfAnother(Suspect &Access) {
  const Object *Root = Access.root();
  TermSet Free = symbolsOf(Access.E.Claimed);
  auto IsOtherBase = [&](const Term *Leaf) {
    return Leaf->is(Symbol::Address) && Leaf->Root != Root;
  };
  const Term *Other = Root && any_of(Free, IsOtherBase)
                          ? foreignPhaseIn(Access.E.Claimed, Root)
                          : nullptr;
  if (!Other)
    return std::nullopt;
  // Bases are taken to be round, unless the program compares two of them.
  bool ComparesBases =
      any_of(conditionsAbout(Access.E.Where, Other), [&](const Condition *C) {
        return C->Site.At && C->Test->Is == Term::IsZero &&
               count_if(symbolsOf(C->Test), IsOtherBase) > 1;
      });
  Free.remove_if([&](const Term *Leaf) {
    return Leaf->is(Symbol::Address) && (!ComparesBases || Leaf->Root != Root);
  });
  return Admission{Free};
}

/// The offset that spoils a pointer before some function hands it out.
static const Site *offsetInSource(Suspect &Access) {
  bool IsReturned = false;
  for (const Step *S = Access.E.Address.Trail; S; S = S->Before) {
    IsReturned |= S->Is == Step::Returned && S->Callee->At;
    if (S->Is == Step::Offset && !Access.Known.isAligned(S->Size, Access.Bits))
      return IsReturned ? S->At : nullptr;
  }
  return nullptr;
}

Result checkMisalignedAccess(Suspect &Access) {
  SmallVector<Note, 1> Reasons;
  for (auto Ask : {branchesTaken, sectionSizes, raggedStrides, recordIndices,
                   unevenShares, phaseOfAnother}) {
    if (Access.Off || Access.IsExplained || Access.E.IsUncertain)
      break;
    if (std::optional<Admission> Varies = Ask(Access)) {
      Access.Off = Access.Search.forSome(Varies->Free);
      Reasons = {Varies->Reason};
    }
  }
  if (!Access.Off)
    return std::nullopt;
  Finding New = Access.finding(
      formatv("{0} {1}, but is {2}", Access.describeSubject(),
              Access.describeUse(), Access.describeMisplacement()),
      /*WithCallers=*/true, Reasons);
  New.IsOncePerLine = true;
  New.Variable = Access.variable();
  if (const Site *Offset = offsetInSource(Access)) {
    New.Cause = ir::hashOf(Offset->Id, Access.E.Alignment);
    New.Again = "the same offset also misaligns this access";
  }
  return New;
}

} // namespace cuplumb::analysis
