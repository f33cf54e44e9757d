// cuplumb-allocator-alignment
//
// A function that rounds to an alignment believes that its result has it. One
// that hands out pieces behind a cursor is tried on numbers; one that takes a
// fresh block is compared with what it rounded. Its callers are compared with
// each other.

#include "Evidence/Cursor.h"
#include "Registry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

static Finding report(const Probe &P, Value Returned, unsigned Remainder,
                      unsigned Asked, const Twine &Request) {
  const Function &F = *P.Seen.Entry;
  const Step *Chosen = Returned.last(Step::Assigned);
  // Without a cursor, what was assigned first is only the raw block.
  const Object *Root = Returned.root();
  if (!Chosen || (Root && Root->isAnonymous() &&
                  !Root->Address.Number->is(Symbol::Carried)))
    Chosen = Returned.last(Step::Returned);
  Finding New{
      Defect::Alignment,
      spotIn(F, Chosen && Chosen->At ? Chosen->At : F.At, F.Runs),
      formatv("'{0}' can return an address {1} past a multiple of {2} {3}",
              F.Name, bytes(Remainder), Asked, Request)};
  New.IsAboutResult = true;
  // A wrapper shares the defect of what it calls.
  for (const Event &E : P.Seen.Events)
    for (const Activation *In = E.In; In && In->Caller; In = In->Caller)
      if (!In->isLibrary() && !is_contained(New.Sources, In->Of->pattern()))
        New.Sources.push_back(In->Of->pattern());
  return New;
}

static std::string whenAsked(const Probe &P, size_t Parameter, unsigned Asked) {
  return formatv("when '{0}' is {1}", P.Seen.Entry->Parameters[Parameter]->Name,
                 Asked);
}

static Result checkCursor(const Probe &P, Update Moved, Value Returned) {
  if (!contains(Moved.After, Moved.Before) ||
      !contains(Returned.Number, Moved.Before))
    return std::nullopt;
  // No number can be tried for what deeper calls did.
  for (const Term *Formula : {Moved.After, Returned.Number})
    if (any_of(symbolsOf(Formula),
               [](const Term *Leaf) { return Leaf->Sym->isLost(); }))
      return std::nullopt;
  constexpr unsigned Example = 16;
  const Function &F = *P.Seen.Entry;
  Cursor Formulas(P.Seen, P.Make, Moved, Returned.Number);
  for (auto [Index, Argument] : enumerate(P.Seen.Arguments)) {
    const Term *Parameter = Argument.Number;
    if (!Parameter || !Parameter->is(Symbol::Unknown) ||
        !(F.AlignmentParameter == model::Arg(Index) ||
          Formulas.roundsTo(Parameter)))
      continue;
    std::optional<unsigned> Off = Formulas.findOff(Parameter, Example, 0);
    return Off ? Result(report(P, Returned, *Off, Example,
                               whenAsked(P, Index, Example)))
               : std::nullopt;
  }

  unsigned Grain = F.Result->Is == Type::Pointer ? Formulas.grain() : 1;
  if (Grain == 1)
    return std::nullopt;
  const Type *Element = F.Result->Element;
  bool IsTyped = Element->Alignment > 1;
  unsigned Needed = IsTyped ? Element->Alignment : Grain;
  // A template is called for other types too. They leave the cursor a multiple
  // of the grain if that is fixed, but anywhere if it is the type's alignment.
  unsigned Step = IsTyped && F.IsTemplate ? (P.UsesAlignof ? 1 : Grain) : 0;
  std::optional<unsigned> Off = Formulas.findOff(nullptr, Needed, Step);
  if (!Off)
    return std::nullopt;
  return report(P, Returned, *Off, Needed,
                !IsTyped ? formatv("although it pads to {0}", Grain).str()
                : Grain < Needed
                    ? formatv("for {0}, since it rounds to {1} only",
                              Element->quoted(), Grain)
                          .str()
                    : "for " + Element->quoted());
}

/// A free list moves the start of the range that its loop has found.
static Result checkSearch(const Probe &P) {
  SmallVector<const Event *> Stores;
  for (const Event &E : P.Seen.Events) {
    if (E.Is == Event::Overwrite && E.InLoop)
      Stores.push_back(&E);
    if (E.Is != Event::Return)
      continue;
    for (const Event *Store : Stores)
      if (commonAncestor(Store->Where, E.Where) == Store->Where)
        if (Result Found = checkCursor(
                P, {Store->Claimed, Store->Address.Number}, E.Address))
          return Found;
  }
  return std::nullopt;
}

constexpr int64_t Asked = 256, RoundSize = 4096;

/// The remainder of \p Address when \p Parameter is Asked, if that is the same
/// wherever blocks lie and \p Where allows it.
static std::optional<int64_t> fixedRemainder(const Probe &P,
                                             const Term *Address,
                                             const Term *Parameter,
                                             Path Where = nullptr) {
  std::optional<int64_t> Agreed;
  for (int64_t Block = 1; Block < 24; ++Block) {
    auto Choose = [&](const Term *Leaf, Sample &) -> Number {
      if (Leaf == Parameter)
        return {.Value = Asked, .Related = true};
      return {.Value = Leaf->IsAddress ? (Block << 20) + (Block << Leaf->Zeros)
                                       : RoundSize,
              .Guessed = true};
    };
    Sample S(P.Make, Choose);
    int64_t Remainder = S[Address].Value % Asked;
    if (!S.allows(conditionsAbout(Where, Parameter)) ||
        (Agreed && Agreed != Remainder))
      return std::nullopt;
    Agreed = Remainder;
  }
  return Agreed;
}

/// Whether an event of kind \p Is holds an address in \p Block, or in any block
/// if that is null, which is rounded to \p Parameter.
static bool hasRounded(const Probe &P, Event::Kind Is, const Term *Parameter,
                       const Term *Block) {
  auto IsWeakBlock = [&](const Term *Leaf) {
    return Leaf->IsAddress && (!Block || Leaf == Block) &&
           Leaf->Zeros < trailingZeros(Asked);
  };
  return any_of(P.Seen.Events, [&](const Event &E) {
    return E.Is == Is && contains(E.Address.Number, Parameter) &&
           any_of(symbolsOf(E.Address.Number), IsWeakBlock) &&
           fixedRemainder(P, E.Address.Number, Parameter) == 0;
  });
}

/// By how much the address in a fresh block that \p Exit returns is off, if the
/// function rounds such an address to \p Parameter.
static std::optional<unsigned>
offInFreshBlock(const Probe &P, const Event &Exit, const Term *Parameter) {
  const Term *Returned = Exit.Address.Number;
  const Object *Root = Returned->Root;
  bool IsFresh = Root && (Root->Is == Object::Allocation ||
                          (Root->Is == Object::Pointee && Root->isAnonymous()));
  if (!IsFresh || !fixedRemainder(P, Parameter, Parameter, Exit.Where))
    return std::nullopt;
  const Term *Block = Root->Address.Number;
  std::optional<int64_t> Offset = P.Make.subtract(Returned, Block)->constant();
  if (!Offset)
    return contains(Returned, Parameter) && Block->Zeros < trailingZeros(Asked)
               ? fixedRemainder(P, Returned, Parameter)
               : std::nullopt;
  // This return does not round. That is right if it leaves the block's own
  // alignment intact, and what was rounded is handed out in some other way.
  if (*Offset % (int64_t(1) << std::max<unsigned>(Block->Zeros, 4)) != 0)
    return hasRounded(P, Event::Return, Parameter, nullptr)
               ? std::optional(uint64_t(*Offset) % Asked)
               : std::nullopt;
  bool IsDropped = hasRounded(P, Event::Keep, Parameter, Block) &&
                   !hasRounded(P, Event::Overwrite, Parameter, Block) &&
                   !hasRounded(P, Event::Return, Parameter, Block);
  return IsDropped ? std::optional(1U << Block->Zeros) : std::nullopt;
}

/// A cursor whose steps are rounded elsewhere is believed to stay round, which
/// one raw size undoes for all later blocks, as when a pool is cut from
/// another.
Result checkCursorStep(const Event &E, Context &Facts) {
  if (E.Is != Event::Store || !E.Operand.isAddress() || E.On != Side::Host)
    return std::nullopt;
  const Decl *Field = fieldOf(E.Address);
  unsigned Grain = 0;
  const Term *Raw = nullptr;
  for (auto [Atom, Factor] : partsOf(Facts.Make, E.Operand.Number)) {
    if (Atom->Is == Term::Leaf && Atom->Root && Atom->Root->Field &&
        Atom->Root->Field->Key == Field->Key)
      Grain = Atom->Sym->GrainBits;
    else if (Atom->is(Symbol::Unknown) && Factor == 1 && !Atom->Sym->IsCursor &&
             isInput(Atom, Facts.Seen) && !spellInput(Atom).empty() &&
             (!Atom->Sym->Source || parameterBehind(Atom->Sym->LoadedFrom)))
      Raw = Atom;
  }
  if (!Raw || !Grain ||
      Prover(Facts.Make, E.Where, Raw).zeros(Raw, Grain) > 0 ||
      !isFeasible(Facts.Make, E.Where))
    return std::nullopt;
  const Activation *Outermost = E.In;
  while (Outermost->Caller && Outermost->Caller->Caller)
    Outermost = Outermost->Caller;
  Finding New{Defect::Alignment,
              spotIn(*Facts.Seen.Entry,
                     Outermost->Caller ? Outermost->Call : E.At, E.On),
              formatv("'{0}' moves the cursor '{1}' without being rounded, "
                      "although other sizes are rounded to {2}",
                      spellInput(Raw), Field->Name, 1U << Grain),
              {{spotOf(E).At, "the next block begins here"}}};
  New.NeedsOutsideCaller = true;
  return New;
}

Result checkAllocatorAlignment(const Probe &P) {
  if (!P.Seen.Result)
    return std::nullopt;
  for (Update Moved : P.Seen.Updates)
    if (Result Found = checkCursor(P, Moved, P.Seen.Result))
      return Found;
  if (Result Found = checkSearch(P))
    return Found;
  for (const Event &Exit : P.Seen.Events)
    for (auto [Index, Argument] : enumerate(P.Seen.Arguments))
      if (Exit.Is == Event::Return && Argument &&
          Argument.Number->is(Symbol::Unknown))
        if (std::optional<unsigned> Off =
                offInFreshBlock(P, Exit, Argument.Number);
            Off > 0U)
          return report(P, Exit.Address, *Off, Asked,
                        whenAsked(P, Index, Asked));
  return std::nullopt;
}

} // namespace cuplumb::analysis
