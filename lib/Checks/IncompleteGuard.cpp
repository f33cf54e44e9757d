// cuplumb-incomplete-guard
//
// Code that tests alignment admits that things may be misaligned, so what its
// test leaves out is evidence.

#include "Registry.h"
#include "cuplumb/Engine/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

static bool isUnder(const Event &E, const Term *Test, bool Holds) {
  for (Path C = E.Where; C; C = C->Before)
    if (C->Test == Test)
      return C->Holds == Holds;
  return false;
}

static bool precedes(const Step *S, const Condition *Test) {
  return !S->Where || S->Where->Length < Test->Length;
}

/// Whether the access uses untyped memory as the elements that it holds, so
/// that it is the plain fallback of \p Test and not one of its rungs.
static bool isOfElements(Suspect &Access, const Condition *Test,
                         BitTest Asked) {
  const Step *Typed = Access.E.Address.Trail;
  while (Typed && !(Typed->Is == Step::Cast &&
                    (!Typed->From ||
                     (precedes(Typed, Test) && Asked.Bits > Access.Bits)) &&
                    alignmentOf(Typed->Ty) >= Access.E.Alignment))
    Typed = Typed->Before;
  if (!Typed)
    return false;
  // Rungs move integers and vectors. A class of two bytes is a number.
  if (Typed->Ty->Is == Type::Record)
    return Typed->Ty->Size <= 2;
  if (Typed->Ty->Is == Type::Floating || precedes(Typed, Test))
    return true;
  return any_of(Access.Facts.eventsOn(Access.root()), [&](const Event *Wider) {
    const Step *Last = Wider->Address.widening();
    return Last && Last->Is == Step::Cast && isSame(Last->From, Typed->Ty);
  });
}

/// Whether the access is of an operand that the guarded code does not widen.
static bool isPlainOperand(Suspect &Access, const Condition *C, BitTest Test) {
  const Step *Cast = Access.E.cast();
  return (Test.Bits > Access.Bits && isOfElements(Access, C, Test)) ||
         (Cast && is(Cast->Ty, Type::Floating) && precedes(Cast, C));
}

/// Whether \p Number lies in an array of the same object as \p Length. Stores
/// to arrays are not followed, and a constructor may have derived one from the
/// other.
static bool mayFollowFrom(const Term *Number, const Term *Length) {
  const Symbol &S = *Number->Sym;
  const Decl *Field = S.Source ? fieldOf(S.Source->Address) : nullptr;
  TermSet Parts = symbolsOf(Length);
  return S.LoadedFrom && Field && is(Field->Ty, Type::Array) &&
         !tensorFactOf(Number) && !Parts.contains(Number) &&
         any_of(Parts, [&](const Term *Part) {
           return Part->Sym->LoadedFrom == S.LoadedFrom;
         });
}

static bool guardsAnotherOperand(Suspect &Access, const Condition *C,
                                 BitTest Test) {
  return Test.Bits >= Access.Bits &&
         any_of(Access.Facts.eventsOn(Test.Subject->Root),
                [&](const Event *Other) {
                  return Other->Alignment > 1 &&
                         (Other->Address.widening() || Other->IsInstruction) &&
                         Other->Is != Event::Contract &&
                         isUnder(*Other, C->Test, C->Holds) &&
                         Other->Launch == Access.E.Launch;
                });
}

/// Whether the other arm of the branch uses the same memory more narrowly.
static bool hasFallback(Suspect &Access, const Condition *C) {
  return any_of(Access.Facts.eventsOn(Access.root()), [&](const Event *Other) {
    return Other->IsDirect && Other->Alignment < Access.E.Alignment &&
           isUnder(*Other, C->Test, !C->Holds);
  });
}

/// Whether the other arm needs as much of the same memory, so that the guard is
/// not there for this access.
static bool isNeededEitherWay(Suspect &Access, const Condition *C) {
  return any_of(Access.Facts.eventsOn(Access.root()), [&](const Event *Other) {
    return Other->Alignment >= Access.E.Alignment &&
           isUnder(*Other, C->Test, !C->Holds);
  });
}

/// Tries each set of symbols in turn for a witness that passes \p Guard.
static Result findGap(Suspect &Access, const Condition *Guard, StringRef Gap,
                      std::initializer_list<TermSet> Candidates) {
  for (const TermSet &Free : Candidates)
    if (!Access.Off)
      Access.Off = Access.Search.forSome(Free);
  if (!Access.Off)
    return std::nullopt;
  Finding New = Access.finding(formatv("{0} {1}, but its guard {2}",
                                       Access.describeSubject(),
                                       Access.describeUse(), Gap),
                               /*WithCallers=*/true);
  New.Notes.insert(New.Notes.begin(),
                   {Guard->Site.At, "this test lets through an address " +
                                        Access.describeMisplacement()});
  New.Cause = ir::hashOf(New.Where.Pattern, Guard->Site.At->Id);
  New.Again = "this access has the same guard";
  return New;
}

Result checkIncompleteGuard(Suspect &Access) {
  const Event &E = Access.E;
  if (E.Is == Event::Contract || E.Is == Event::Length || E.IsUncertain)
    return std::nullopt;
  const Object *Root = Access.root();
  const TermSet &Numbers = Access.Search.unknownNumbers(),
                &Bases = Access.Search.unknownBases();
  TermSet Sizes = Numbers, Everything = Numbers;
  Sizes.remove_if([](const Term *T) { return T->is(Symbol::Extent); });
  // Only a pointer from elsewhere is an operand that could have been tested.
  if (Root && Root->Is == Object::Pointee)
    Everything.set_union(Bases);
  auto Establishes = [&](BitTest Test) {
    return Prover(Access.Make, E.Where, Test.Subject)
        .isAligned(Test.Subject, Test.Bits);
  };

  auto Tests = Access.testsBefore();
  std::optional<std::pair<const Condition *, BitTest>> OfRoot;
  for (auto [C, Test] : Tests) {
    if (!mentions(Test.Subject, Root))
      continue;
    if (Test.Bits >= Access.Bits && Establishes(Test))
      return findGap(Access, C, "misses an offset or stride",
                     {Numbers, Everything});
    if (!OfRoot)
      OfRoot = {C, Test};
  }
  if (OfRoot)
    return !Access.Off && isOfElements(Access, OfRoot->first, OfRoot->second)
               ? std::nullopt
               : findGap(Access, OfRoot->first, "does not test for this width",
                         {Bases, Sizes});

  for (auto [C, Test] : Tests) {
    if (any_of(symbolsOf(Test.Subject),
               [](const Term *S) { return S->is(Symbol::Address); })) {
      // Shared memory is no operand that the test could have covered.
      if (!(Root && Root->Space == MemorySpace::Shared) &&
          guardsAnotherOperand(Access, C, Test) && Establishes(Test) &&
          !isPlainOperand(Access, C, Test) && !isNeededEitherWay(Access, C))
        if (Result Found =
                findGap(Access, C, "tests another pointer only", {Everything}))
          return Found;
      continue;
    }
    // A length or index stands in for the address if its modulus is the width,
    // in elements or in bytes.
    const Step *Cast = E.Address.widening();
    const Term *Subject = Test.Subject;
    int64_t Element = sizeOf(Cast ? Cast->From : elementTypeOf(E.Address));
    bool CountsBytes = Element > 1 && Test.Bits == Access.Bits &&
                       Subject->Zeros >= trailingZeros(Element);
    if ((!CountsBytes && Element << Test.Bits != E.Alignment) ||
        !hasFallback(Access, C))
      continue;
    if (CountsBytes && Subject->addends().size() == 1)
      Subject = Subject->addends()[0].Atom;
    // A test of the rows' length is needed even where the base is an
    // allocation.
    bool IsStride = !Subject->Varies && contains(E.Claimed, Subject) &&
                    none_of(E.Claimed->addends(),
                            [&](const Addend &A) { return A.Atom == Subject; });
    TermSet Others = Sizes;
    Others.remove_if([&](const Term *T) { return mayFollowFrom(T, Subject); });
    if (Result Found = findGap(
            Access, C, "tests a length or index instead of the address",
            {Others, !IsStride && Root && Root->Named ? Bases : TermSet()}))
      return Found;
  }
  return std::nullopt;
}

} // namespace cuplumb::analysis
