// Objects that are accessed wider than their declarations align them.

#include "Suspect.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {
namespace {

struct WeakObject {
  /// A variable, member or class.
  const Decl *Declaration;
  const Type *Ty;
  unsigned Alignment;
  /// Whether aligning the declaration would prove the access.
  bool IsWholeCause;
};

} // namespace

/// The class of the object that was cast, if it is as large as the access.
static const Type *recordBehind(const Step *Last, unsigned Width) {
  const Type *Record = nullptr;
  for (const Step *S = Last; S && S->Is != Step::Member; S = S->Before)
    if (S->Is == Step::Cast && is(S->From, Type::Record))
      Record = S->From;
  return Record && Record->Size >= Width && Record->Alignment < Width ? Record
                                                                      : nullptr;
}

/// Whether the address steps through an array of records whose size does not
/// keep the alignment.
static bool stepsThroughOddRecords(const Step *Last, unsigned Width) {
  for (const Step *S = Last; S; S = S->Before)
    if (S->Is == Step::Offset && is(S->Ty, Type::Record) &&
        !S->Size->constant() && S->Ty->Size % Width != 0)
      return true;
  return false;
}

/// An object has no address, and so no alignment, if the compiler must keep it
/// in registers: all that handles it is inlined by force, at constant offsets.
static bool livesInRegisters(const Event &E) {
  const Object *Root = E.Address.root();
  if (!Root->isThreadsOwn() || Root->NeedsMemory || !Root->Ty ||
      Root->Ty->baseElement()->Is != Type::Record)
    return false;
  const Activation *Owner = Root->Address.Trail->In, *In = E.In;
  while (In && In != Owner && In->Of->IsInlinedByForce)
    In = In->Caller;
  return In == Owner && Owner->Of->IsInlinedByForce;
}

static std::optional<WeakObject> findWeakObject(Suspect &Access,
                                                const Step *Last) {
  const Event &E = Access.E;
  // The innermost declaration that covers the access at a fitting offset.
  for (const Step *Place = Last->Place; Place && Place->Is <= Step::Member;
       Place = Place->Is == Step::Member ? Place->outer() : nullptr) {
    const Decl *D = Place->Named;
    if (!D || D->isLibrarys() || sizeOf(Place->Ty) < E.Alignment)
      continue;
    const Term *Inside = Access.Make.subtract(E.Claimed, Place->Start);
    bool Fits =
        Prover(Access.Make, E.Where, Inside).isAligned(Inside, Access.Bits);
    if (D->Alignment >= E.Alignment ||
        (!Fits &&
         WitnessSearch(Access.Make, Inside, E.Alignment, E).forAnyInput()))
      return std::nullopt;
    return WeakObject{D, Place->Ty, D->Alignment, Fits};
  }
  const Object *Root = Access.root();
  const Type *Record = recordBehind(Last, E.Alignment);
  if (!Record && Root->MayLieAnywhere && is(Root->Ty, Type::Record) &&
      Root->Ty->Size >= E.Alignment)
    Record = Root->Ty;
  if (Record && Record->Declaration && Record->Alignment < E.Alignment)
    return WeakObject{Record->Declaration, Record, Record->Alignment, false};
  return std::nullopt;
}

static Note suggestAlignas(const WeakObject &Weak, unsigned Required) {
  static constexpr const char *Advice[] = {"add '{0}'",
                                           "add '{0}' to its class",
                                           "copy it to a variable with '{0}'"};
  const Decl &D = *Weak.Declaration;
  std::string Specifier = formatv("alignas({0})", Required);
  if (!D.Fix.Element.empty())
    Specifier += formatv(" alignas({0})", D.Fix.Element);
  Note Fix{.At = D.At,
           .Message = formatv("'{0}' is declared here",
                              D.Name.empty() ? Weak.Ty->Name : D.Name),
           .Advice = formatv(Advice[D.Fix.Goes], Specifier)};
  if (D.Fix.Insertion)
    Fix.Fix = {{D.Fix.Insertion, Specifier + " ", /*Inserts=*/true}};
  Fix.FixIsSafe = Weak.IsWholeCause && D.Fix.IsSafe;
  return Fix;
}

/// Such as "member 'Empty'".
static std::string describe(const Decl &D) {
  if (D.Is == Decl::Class || D.Name.empty())
    return "object";
  return formatv("{0} '{1}'",
                 D.Is == Decl::Field       ? "member"
                 : D.Is == Decl::Parameter ? "argument"
                                           : "variable",
                 D.Name);
}

bool isRegisterArray(const Event &E) {
  const Object *Root = E.Address.root();
  if (!Root || !Root->isThreadsOwn() || Root->NeedsMemory ||
      !is(Root->Ty, Type::Array))
    return false;
  // The short floating types, the toolkit's vectors and fragments are classes.
  const Type *Element = Root->Ty->baseElement();
  bool IsVector = Element->WrapsArray ||
                  (Element->Declaration && Element->Declaration->isLibrarys());
  return Element->Is != Type::Record || Element->Size <= 2 ||
         (IsVector && !Element->HoldsPointers);
}

std::optional<Finding> weakObjectFinding(Suspect &Access) {
  const Event &E = Access.E;
  const Object *Root = Access.root();
  const Step *Last = E.cast() ? E.cast() : E.Address.Trail;
  if (!Root || !Last || Root->Is == Object::DynamicShared || E.IsUncertain)
    return std::nullopt;
  std::optional<WeakObject> Weak = findWeakObject(Access, Last);
  if (!Weak)
    return std::nullopt;

  WitnessSearch &Search = Access.Search;
  bool IsPacked = Last->Is == Step::Member && Last->Widens;
  // What the host passes to a kernel is a buffer, and no variable of a caller.
  bool IsPlacedByCompiler =
      Root->Is == Object::Variable || Root->Is == Object::Temporary ||
      (Root->MayLieAnywhere && is(Root->Ty, Type::Record) && !E.Launch);
  bool IsWeaklyPlaced = IsPlacedByCompiler &&
                        Root->Address.Number->Zeros < Access.Bits &&
                        !livesInRegisters(E);
  Access.IsExplained =
      Access.Off ||
      (IsWeaklyPlaced &&
       (!Access.isAddressTested() || Search.forSome(Search.unknownBases()))) ||
      (stepsThroughOddRecords(Last, E.Alignment) &&
       ((IsPacked && !Access.isAddressTested()) ||
        Search.forSome(Search.unknownNumbers())));
  if (!Access.IsExplained)
    return std::nullopt;

  Finding New =
      Access.finding(formatv("{0} {1} aligned to {2} {3}", Weak->Ty->quoted(),
                             describe(*Weak->Declaration),
                             bytes(Weak->Alignment), Access.describeUse()),
                     /*WithCallers=*/false);
  New.Cause = idOf(Weak->Declaration->At);
  erase_if(New.Notes, [&](const Note &N) { return idOf(N.At) == New.Cause; });
  New.Again = "it is also accessed here";
  New.IsOncePerLine = true;
  New.Variable = Access.variable();
  New.Suggestion = suggestAlignas(*Weak, E.Alignment);
  // The widest use of an object decides what it must be aligned to.
  New.Priority = E.Alignment;
  return New;
}

} // namespace cuplumb::analysis
