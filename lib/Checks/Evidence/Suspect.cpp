#include "Suspect.h"
#include "cuplumb/Engine/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

Suspect::Suspect(const Event &E, Context &Facts, Prover &Known)
    : E(E), Facts(Facts), Make(Facts.Make), Known(Known),
      Bits(Log2_32(E.Alignment)), Search(Make, E.Claimed, E.Alignment, E) {
  // A header before an unknown pointer says nothing about that pointer.
  bool LooksBack =
      root() && root()->Is == Object::Pointee &&
      Make.subtract(E.Claimed, root()->Address.Number)->constant().value_or(0) <
          0;
  if (!LooksBack && !E.IsUncertain)
    Off = Search.forAnyInput();
}

/// Whether all that is unproved is where some memory begins that holds no
/// bytes, and counts times a number that may be the size of an element or a
/// row. So are arrays addressed whose type is chosen at run time.
bool Suspect::lacksOnlyElementSize() {
  const Step *Before = Value{nullptr, E.cast()->Before}.last(Step::Cast);
  bool IsUntypedAgain = Before && isVoidOrUnknown(Before->Ty);
  bool IsOfNumbers = isNumber(E.cast()->Ty);
  auto CountsElements = [&](const Term *Product) {
    return any_of(Product->Operands, [&](const Term *Factor) {
      if (std::optional<TensorFact> Fact = tensorFactOf(Factor))
        return Fact->Is == TensorProperty::ElementSize;
      // Without an index, the product is the size of a section before this one.
      return !Factor->Varies &&
             ((IsOfNumbers && Product->Varies) ||
              (IsUntypedAgain && Factor->is(Symbol::Unknown) &&
               Factor->Sym->Field));
    });
  };
  auto HoldsElements = [&](const Object *O) {
    return isOfTensor(O) ||
           (O->Is == Object::Pointee &&
            (is(O->Ty, Type::Void) || (IsOfNumbers && alignmentOf(O->Ty) > 1)));
  };
  bool HasSuchBase = false;
  SmallPtrSet<const Term *, 4> Opened;
  auto Round = [&](auto &Self, const Term *Whole) -> const Term * {
    return Make.rewrite(Whole, [&](const Term *Part) -> const Term * {
      bool IsMoved =
          Part->is(Symbol::Carried) && Part->IsAddress && Part->Sym->Next;
      // A pointer that a loop moves is round if it starts so and stays so.
      if (IsMoved && Opened.insert(Part).second)
        return Make.select(Make.symbol({}), Self(Self, Part->Sym->First),
                           Self(Self, Part->Sym->Next));
      bool IsBase = Part->is(Symbol::Address) && HoldsElements(Part->Root);
      HasSuchBase |= IsBase;
      if (IsMoved || IsBase ||
          (Part->Is == Term::Product && CountsElements(Part)))
        return Make.scale(Part, E.Alignment);
      return Part->IsBoolean ? Part : nullptr;
    });
  };
  const Term *Rest = Round(Round, E.Claimed);
  return HasSuchBase && Known.isAligned(Rest, Bits);
}

bool Suspect::isCastOfBytes() {
  const Step *Cast = E.cast();
  if (!Cast || Cast->Is != Step::Cast || !isByte(Cast->From))
    return false;
  // Where a tensor begins is the matter of another check.
  if (isOfTensor(root()) && lacksOnlyElementSize())
    return false;
  // The excuses below do not hold for memory that the program reads as bytes.
  if (any_of(Facts.eventsOn(root()), [](const Event *Other) {
        return Other->IsDirect && Other->Is == Event::Read && isByte(Other->Ty);
      }))
    return true;
  // `T *` to bytes and back is the idiom for a pitch.
  for (const Step *S = Cast->Before; S && S->Is != Step::Member; S = S->Before)
    if (S->Is == Step::Cast && alignmentOf(S->From) >= alignmentOf(Cast->Ty))
      return false;
  return !lacksOnlyElementSize();
}

SmallVector<std::pair<const Condition *, BitTest>>
Suspect::testsBefore() const {
  // A test in a lambda of the function is the function's own.
  auto IsRunning = [&](const Activation *Tester) {
    while (Tester->Of->IsLambda && Tester->Caller)
      Tester = Tester->Caller;
    for (const Activation *In = E.In; In; In = In->Caller)
      if (!In->isLibrary() && In->Of->pattern() == Tester->Of->pattern())
        return true;
    return false;
  };
  SmallVector<std::pair<const Condition *, BitTest>> Tests;
  for (Path C = E.Where; C; C = C->Before)
    if (C->Test->HasBitTest && C->Site.At && IsRunning(C->Site.In))
      for (BitTest Test : bitTestsIn(C->Test))
        Tests.push_back({C, Test});
  return Tests;
}

bool Suspect::isAddressTested() const {
  for (Path C = E.Where; C; C = C->Before)
    for (const Term *Leaf : C->Test->SymbolBits & E.Claimed->SymbolBits
                                ? symbolsOf(C->Test)
                                : TermSet())
      if (any_of(Leaf->Sym->Hides,
                 [&](const Term *T) { return mentions(T, root()); }))
        return true;
  return any_of(testsBefore(), [&](auto &Entry) {
    return mentions(Entry.second.Subject, root());
  });
}

static StringRef verbFor(const Event &E) {
  if (E.Is == Event::Write)
    return "written";
  return E.Is == Event::Read && (E.IsDirect || E.IsInstruction) ? "read"
                                                                : "used";
}

/// Names the pointer that is cast, and not a member of what it is cast to.
static std::string nameOfSource(const Event &E) {
  return nameOf({E.Address.Number, E.cast() ? E.cast() : E.Address.Trail});
}

std::string Suspect::describeSubject() const {
  std::string Name = nameOfSource(E);
  return E.Is == Event::Length ? "size"
         : Name.empty()        ? "address"
                               : "address in " + Name;
}

std::string Suspect::describeUse() const {
  if (E.Is == Event::Contract)
    return formatv("reaches an {0} that requires {1}", E.Operation,
                   E.Alignment);
  return formatv("is {0} {1}, which requires {2}", verbFor(E),
                 E.cast() ? "as " + E.cast()->Ty->quoted()
                          : ("by '" + E.Operation + "'").str(),
                 E.Alignment);
}

std::string Suspect::describeMisplacement() const {
  return formatv("{0} past a multiple of {1}{2}{3}", bytes(Off->Remainder),
                 E.Alignment, Off->When.empty() ? "" : " when ", Off->When);
}

Finding Suspect::finding(std::string Message, bool WithCallers,
                         ArrayRef<Note> Reasons) const {
  const Step *Cast = E.cast();
  Spot Use = spotOf(E);
  Finding New{Defect::Alignment,
              Cast ? spotIn(*Cast->In->Of, Cast->At, E.On) : Use,
              std::move(Message)};
  if (Cast && E.Is != Event::Handover &&
      ir::lineOf(Use.At) != ir::lineOf(Cast->At))
    New.Notes.push_back({Use.At, verbFor(E) == "used"
                                     ? "passed on here"
                                     : (verbFor(E) + " here").str()});
  append_range(New.Notes, Reasons);
  append_range(New.Notes, trailOf(E.Address, Cast));
  if (WithCallers)
    addCallers(Cast ? Cast->In : E.In, New.Notes);
  for (const Step *S = E.Address.Trail; S; S = S->Before)
    if (S->Is == Step::Returned)
      New.Sources.push_back(S->Callee->pattern());
  // An allocator that breaks its own promise.
  if (E.Is == Event::Contract && E.In->Of->AlignmentParameter != model::None)
    New.Sources.push_back(E.In->Of->pattern());
  if (!New.Sources.empty())
    New.Consequence = "the result " + describeUse();
  return New;
}

Finding Suspect::missingProof() {
  const Type *From = E.cast()->From;
  std::string Pointer =
      From ? formatv("'{0}{1}{2}*'",
                     From->IsConst && !From->isPointerLike() ? "const " : "",
                     From->Name, From->Name.ends_with("*") ? "" : " ")
                 .str()
           : "pointer";
  if (std::string Name = nameOfSource(E); !Name.empty())
    Pointer += " from " + Name;
  Finding New = finding(formatv("{0} known to be aligned to {1} {2}", Pointer,
                                bytes(1 << Known.zeros(E.Claimed, Bits - 1)),
                                describeUse()),
                        Off.has_value());
  New.Notes.push_back(
      {New.Where.At,
       formatv("if the address is always a multiple of {0}, say so once with "
               "'assert' or '__builtin_assume_aligned'; otherwise use 'memcpy'",
               E.Alignment)});
  // Once for each pointer that enters a function.
  New.Cause =
      root() && root()->At ? ir::hashOf(New.Where.Pattern, root()->At->Id) : 0;
  New.Again = "the same pointer is also cast here";
  return New;
}

} // namespace cuplumb::analysis
