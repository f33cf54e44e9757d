// A buffer that is carved into sections is right only if it is right for every
// size of the sections before.

#include "Suspect.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Whether \p Part is a size that was rounded up, in units of \p Unit bytes.
static bool isRoundedUp(Addend Part, int64_t Unit) {
  const Term *Atom = Part.Atom;
  if (Atom->Operands.size() != 2 || !Atom->Operands[1]->constant())
    return false;
  int64_t Right = Atom->Operands[1]->Value,
          Added = Atom->Operands[0]->constantPart();
  if (Atom->Is == Term::And)
    return Right < -1 && Added >= -Right - 1;
  if (Atom->Is != Term::Quotient && Atom->Is != Term::ShiftRight)
    return false;
  int64_t Grain =
      Atom->Is == Term::Quotient ? Right : int64_t(1) << (Right & 31);
  return Grain > 1 && Added >= Grain - 1 && Part.Factor == Grain * Unit;
}

static bool isUntyped(const Type *T) { return isVoidOrUnknown(T) || isByte(T); }

static bool boundsAccess(const Event &E, const Term *Size) {
  for (Path C = E.Where; C; C = C->Before)
    if (C->Test->Is == Term::IsNegative && C->Test->Varies &&
        contains(C->Test, Size))
      return true;
  return false;
}

/// How many times \p Size lies before the section that \p Other uses.
static int64_t sectionStart(Suspect &Access, const Event &Other,
                            const Term *Size) {
  Value Address = Other.Address;
  if (Other.Copied)
    Address = Other.Copied->To.root() == Access.root() ? Other.Copied->To
                                                       : Other.Copied->From;
  for (const Addend &A : partsOf(Access.Make, Address.Number))
    if (A.Atom == Size)
      return A.Factor;
  return 0;
}

static const Event *narrowerSection(Suspect &Access, Addend Size) {
  const Event &E = Access.E;
  // Sections often share one count. Those before an aligned start are harmless.
  int64_t AlignedStart = 0;
  for (const Event *Other : Access.Facts.eventsOn(E.Address.root()))
    if (int64_t Start = sectionStart(Access, *Other, Size.Atom);
        Start > AlignedStart && Start < Size.Factor && Start % E.Alignment == 0)
      AlignedStart = Start;
  const Event *Found = nullptr;
  for (const Event *Other : Access.Facts.eventsOn(E.Address.root())) {
    if (areSeparateCases(E, *Other, Size.Atom) ||
        sectionStart(Access, *Other, Size.Atom) != AlignedStart)
      continue;
    Value Bytes = Other->bytes();
    // A section that is itself used this wide says that its size is a multiple.
    if (Other->Alignment >= E.Alignment && boundsAccess(*Other, Size.Atom))
      return nullptr;
    int64_t Element = sizeOf(Other->Ty);
    bool IsCounted = Element > 1 && Other->Alignment < E.Alignment &&
                     Size.Factor % Element == 0;
    bool IsMeasured = (Bytes && contains(Bytes.Number, Size.Atom)) ||
                      (Element == 1 && boundsAccess(*Other, Size.Atom));
    if (!Found && (IsCounted || IsMeasured))
      Found = Other;
  }
  return Found;
}

/// Whether the program divides the size without rounding up, as one does with a
/// number that is a multiple by convention.
static bool isTakenForMultiple(const Event &E, const Term *Size) {
  bool Divides = false;
  for (const Condition *C : conditionsAbout(E.Where, Size))
    walk(C->Test, [&](const Term *Part) {
      Divides |= (Part->Is == Term::Quotient || Part->Is == Term::ShiftRight) &&
                 Part->Operands[0]->constantPart() == 0 &&
                 contains(Part->Operands[0], Size);
      return !Divides;
    });
  // So does a loop that steps through it a vector at a time.
  return Divides ||
         (boundsAccess(E, Size) && Size->Is == Term::Leaf &&
          is(E.Ty, Type::Record) &&
          any_of(E.Claimed->addends(), [&](const Addend &A) {
            return A.Atom->is(Symbol::Carried) && A.Factor < E.Alignment;
          }));
}

std::optional<Admission> sectionSizes(Suspect &Access) {
  const Event &E = Access.E;
  Terms &Make = Access.Make;
  const Object *Root = E.Address.root();
  if (!Root)
    return std::nullopt;
  const Step *Cast = E.Address.widening();
  const Type *From = Cast ? Cast->From : Root->Ty;
  int64_t Unit = isUntyped(From) ? 1 : sizeOf(From);
  // `(float4 *)(floats + n)` is a view of one array, not a second section.
  bool IsCarved =
      Root->Is == Object::DynamicShared || isUntyped(Root->Ty) ||
      isUntyped(From) ||
      (Cast && Cast->Ty->Is != Type::Record && !isSame(From, Cast->Ty));
  const Step *Allocated = Root->Address.place();
  const Term *Total = Allocated ? Allocated->Size : nullptr;

  for (Addend Part : partsOf(Make, E.Claimed)) {
    if (Part.Atom->IsAddress ||
        trailingZeros(Part.Factor) + Part.Atom->Zeros >= Access.Bits)
      continue;
    TermSet Free = symbolsOf(Part.Atom);
    Free.remove_if([](const Term *T) { return T->is(Symbol::Address); });
    bool IsRounded = isRoundedUp(Part, Unit) || isRoundedUp(Part, 1);
    if (Part.Atom->Is == Term::Product)
      for (const Term *Operand : Part.Atom->Operands)
        IsRounded |= isRoundedUp({Operand, Part.Factor}, Unit);
    if (IsRounded)
      return Admission{Free};
    bool IsInTotal = Total && contains(Total, Part.Atom);
    if ((!IsCarved && !IsInTotal) || Part.Atom->Varies ||
        isTakenForMultiple(E, Part.Atom))
      continue;
    if (const Event *Earlier = narrowerSection(Access, Part))
      return Admission{
          Free,
          {spotOf(*Earlier).At,
           "a section of narrower elements, used here, comes first"}};
    if (IsInTotal && Total->addends().size() > 1 &&
        any_of(Total->addends(), [&](const Addend &A) {
          return A.Atom == Part.Atom && A.Factor == Part.Factor;
        }))
      return Admission{Free};
  }
  // An address that was itself rounded up, or a cursor whose steps are, but not
  // far enough. A cursor may count grains instead of bytes.
  auto CountsGrains = [&](int64_t Factor) {
    return isUntyped(Root->Ty) && Root->Is != Object::DynamicShared &&
           isPowerOf2_64(Factor);
  };
  for (Addend Part : E.Claimed->addends()) {
    if (IsCarved && Part.Atom->Is == Term::Leaf && Part.Atom->Sym->IsCursor &&
        (Part.Factor == 1 ? Part.Atom->Zeros > 0 : CountsGrains(Part.Factor)))
      return Admission{symbolsOf(Part.Atom)};
    if (!Part.Atom->IsAddress || !isRoundedUp(Part, 1) ||
        Part.Atom->Zeros + trailingZeros(Part.Factor) >= Access.Bits)
      continue;
    return Admission{symbolsOf(Part.Atom)};
  }
  return std::nullopt;
}

} // namespace cuplumb::analysis
