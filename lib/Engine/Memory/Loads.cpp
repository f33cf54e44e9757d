// Loads. Distinct objects are taken not to overlap, also when their pointers
// are unknown.

#include "cuplumb/Engine/Memory.h"
#include "cuplumb/Symbolic/Prover.h"
#include <numeric>

using namespace llvm;

namespace cuplumb::analysis {

constexpr size_t MaxElementsToChooseFrom = 8;
constexpr unsigned MaxUsefulZeros = 8;
constexpr unsigned MaxVersions = 2;

void Memory::describePointee(Value &Pointer, const FieldSummary &Known,
                             const Step &Field) {
  if (Known.Origins.empty())
    return;
  auto Beside = [&](const Tag &T) {
    Value Address = T.Field->Is == Decl::Static
                        ? staticVariable(*T.Field)->Address
                        : Value{Make.add(Field.Start, T.Field->Offset -
                                                          Field.Named->Offset)};
    return load(Address, T.Field->Ty, nullptr).Number;
  };
  SmallVector<Residence, 2> Residences;
  for (const Origin &From : Known.Origins) {
    const Term *When = Make.constant(1);
    for (const Tag &T : From.Tags) {
      const Term *Held = Beside(T), *Named = Make.constant(T.Value);
      const Term *Test =
          T.IsBound ? Make.less(Held, Named) : Make.equal(Held, Named);
      When = Make.select(T.Holds ? Test : Make.isZero(Test), When,
                         Make.constant(0));
    }
    Residences.push_back({From.Space, When, From.Allocated});
  }
  Object *Pointee = Pointer.root();
  Pointee->Residences = Make.keepAll<Residence>(Residences);
  const Origin &First = Known.Origins.front();
  if (any_of(Residences, [&](auto &R) { return R.Space != First.Space; }))
    return;
  Pointee->Space = First.Space;
  const Term *Size =
      First.Lengths.size() == 1
          ? Make.scale(Beside(First.Lengths[0]), First.Lengths[0].Value)
          : nullptr;
  if (First.Allocated)
    Pointer = Pointee->Address = withStep(Pointer, {.Is = Step::Allocated,
                                                    .At = First.Allocated,
                                                    .Start = Pointer.Number,
                                                    .Size = Size});
}

Value Memory::anyValueFor(const Load &Source, Symbol Description) {
  const Type *Ty = Source.Ty;
  const Step *Place = Ty->IsBookkeeping ? nullptr : fieldStepOf(Source.Address);
  const Decl *Field = Place ? Place->Named : nullptr;
  const FieldSummary *Known = Source.Promised ? nullptr : summaryOf(Field);
  // Not every store to the elements of an array of numbers is noted.
  if (Known && !Ty->isPointerLike() && !isSame(Ty, Field->Ty))
    Known = nullptr;
  if (Known && Known->Twin && Place->Start == Source.Address.Number) {
    const Term *Start =
        Make.add(Place->Start, Known->Twin->Offset - Field->Offset);
    return load(withStep({Start, Place->Before}, {.Is = Step::Member,
                                                  .Named = Known->Twin,
                                                  .Ty = Known->Twin->Ty,
                                                  .Start = Start}),
                Ty, Source.At);
  }

  Description.Source = Make.keep(Source);
  Description.Field = Field ? Code.keyOf(*Field) : 0;
  Description.Zeros = Source.Promised ? Source.Promised->Zeros
                      : Known         ? Known->Zeros
                                      : 0;
  if (Field && Field->PromisedAlignment &&
      (Ty->isPointerLike() || isSame(Ty, Field->Ty->baseElement())))
    Description.Zeros =
        std::max(Description.Zeros, Log2_32(Field->PromisedAlignment));
  // What its type gives a pointer anyway shows no rounding.
  Description.IsCursor =
      Known && Known->Advances &&
      (!Ty->isPointerLike() || (1U << Known->Zeros) > alignmentOf(Ty->Element));
  Description.GrainBits = Known ? Known->GrainBits : 0;
  Value V = unknown(Ty, Source.At, Description);
  if (Object *Pointee = V.root()) {
    Pointee->Field = Field;
    if (Source.Promised)
      Pointee->Space = Source.Promised->Space;
    if (Known)
      describePointee(V, *Known, *Place);
  }
  return V;
}

static StringRef nameAt(const Object *Owner, const Term *Offset,
                        Value Address) {
  if (!Offset->constant())
    return "";
  if (const Decl *Field = fieldOf(Address))
    return Field->Name;
  if (Owner->Ty)
    for (const ir::Leaf &Member : Owner->Ty->leaves())
      if (Member.Field && Member.Offset == Offset->Value)
        return Member.Field->Name;
  return Owner->Named && !is(Owner->Ty, Type::Record) ? Owner->Named->Name : "";
}

const Term *Memory::presumedTag(Object *Array, const Load &Source) {
  for (const LooseCell &Each : Now.contentsOf(Array).Loose)
    if (Each.IsTag && Each.isFor(fieldOf(Source.Address)))
      return Each.Held.Number;
  return nullptr;
}

/// Whether a loop moves \p T on by steps that it rounds.
static bool isRoundedCursor(const Term *T) {
  return T->is(Symbol::Carried) && T->Sym->Next &&
         any_of(T->Sym->Next->addends(), isRounding);
}

/// An entry of a table has the low zeros that all its stored numbers share.
Value Memory::loadFromTable(Location At, const Term *Version,
                            const Load &Source) {
  constexpr size_t MaxStores = 16;
  if (!Version || !Version->Sym->IsTable ||
      !isSame(At.Root->Ty->baseElement(), Source.Ty) ||
      Source.Address.widening() ||
      Found.contains({At.Root, Version, At.Offset}))
    return {};
  Symbol Entry{.Zeros = MaxUsefulZeros,
               .Varies = At.Offset->Varies,
               .In = loopOf({At.Offset, Version}),
               .LoadedFrom = At.Root,
               .IsCursor = !At.Offset->constant()};
  TermSet Versions;
  Versions.insert(Version);
  for (size_t I = 0; I < Versions.size() && Entry.Zeros; ++I) {
    if (I == MaxStores)
      return {};
    Versions.insert_range(Versions[I]->Sym->Inputs);
    for (const Term *Stored : Versions[I]->Sym->Hides) {
      Entry.Zeros = Prover(Make, nullptr, Stored).zeros(Stored, Entry.Zeros);
      Entry.IsCursor &= isRoundedCursor(Stored) || Stored->equals(0);
    }
  }
  if (!Entry.Zeros)
    return {};
  Entry.Lost = Entry.IsCursor ? Loss::None : Loss::Indexing;
  Misses.push_back({At.Root, At.Offset, nullptr, /*IsOfTable=*/true});
  return Found[{At.Root, Version, At.Offset}] = {Make.symbol(Entry)};
}

Value Memory::missingValue(Location At, const Term *Version, Load Source) {
  Object *Owner = At.Root;
  Value Known = Found.lookup({Owner, Version, At.Offset});
  // Untyped memory may hold one class on this path and another on that one, and
  // what is known of a field is not known of the other's.
  const Decl *Field = fieldOf(Source.Address);
  if (Hash Earlier = Known && Known.Number->Sym ? Known.Number->Sym->Field : 0;
      Earlier && Field && Earlier != Code.keyOf(*Field) &&
      Code.summaryOf(Earlier))
    Known = {};
  if (Known && (Known.isAddress() || !Source.Ty->isPointerLike())) {
    Misses.push_back({Owner, At.Offset, nullptr});
    return Known;
  }

  const Term *Start = Owner->Address.Number;
  Source.IsInitial =
      !Version &&
      (!Owner->IsNew || (Owner->isStatic() && !Owner->Named->IsFixed));
  if (Start)
    Source.Address = {Make.add(Start, At.Offset), Source.Address.Trail
                                                      ? Source.Address.Trail
                                                      : Owner->Address.Trail};
  Symbol Description{.Varies = At.Offset->Varies || (Start && Start->Varies) ||
                               (Version && Version->Varies),
                     .Lost = Version ? Version->Sym->Lost : Loss::None,
                     .Presumed = presumedTag(Owner, Source),
                     .In = loopOf({At.Offset, Version, Start}),
                     .LoadedFrom = Owner,
                     .Name = nameAt(Owner, At.Offset, Source.Address)};
  Known = anyValueFor(Source, Description);
  const Term *Leaf = Known.Number;
  while (Leaf->Is == Term::IsZero)
    Leaf = Leaf->Operands[0];
  Misses.push_back({Owner, At.Offset, Leaf->Sym ? Leaf->Sym->Source : nullptr});
  if (Known.isAddress()) {
    // Each write that cannot be placed brings new ones, which would pile up.
    auto &Pointers = FoundPointers[Owner];
    auto IsHere = [&](auto &Entry) {
      return Entry.first == At.Offset ||
             (!Entry.first->constant() && !At.Offset->constant());
    };
    if (size_t(count_if(Pointers, IsHere)) >=
        (At.Offset->constant() ? MaxVersions : MaxElementsToChooseFrom))
      Pointers.erase(find_if(Pointers, IsHere));
    Pointers.push_back({At.Offset, Known});
    if (Owner->ExposedSince)
      expose(Known);
  }
  return Found[{Owner, Version, At.Offset}] = Known;
}

Value Memory::anyOf(Object *Array, ArrayRef<const Cell *> Cells, bool IsWhole,
                    const Load &Source) {
  Symbol Any{.Zeros = IsWhole ? 30U : 0U,
             .Varies = true,
             .Presumed = presumedTag(Array, Source),
             .In = InLoop};
  const Step *Cast = nullptr;
  unsigned Natural =
      Source.Ty->isPointerLike() ? Log2_32(alignmentOf(Source.Ty->Element)) : 0;
  for (const Cell *Each : Cells) {
    const Term *Held = Each->Held.Number;
    Any.Zeros = std::min<unsigned>(Any.Zeros, Held->Zeros);
    if (!Cast && Each->Held.widening() &&
        !Prover(Make, Now.Where, Held).isAligned(Held, Natural))
      Cast = Each->Held.widening();
  }
  // After such a cast, the type of the entries vouches for nothing.
  return Cast ? withCopyOf(unknownPointer(nullptr, Source.At, Any), *Cast)
              : unknown(Source.Ty, Source.At, Any);
}

Value Memory::loadLoose(const Contents &C, Location At, const Load &Source) {
  for (const LooseCell &Loose : C.Loose) {
    if (Loose.IsTag || !Loose.isFor(fieldOf(Source.Address)) ||
        Source.Ty->Size != 8 || Source.Ty->isControlBlock())
      continue;
    Misses.push_back({C.Owner, At.Offset, nullptr});
    std::optional<Location> Target = locate(Loose.Held.Number);
    if (Loose.Offset == At.Offset)
      return Loose.Held;
    // Each entry is its own choice among the pointers that were stored.
    auto ForThisEntry = [&](const Term *Part) -> const Term * {
      if (Part->Is != Term::Leaf || Part->IsAddress ||
          Part->Sym->Lost != Loss::Indexing)
        return nullptr;
      Value &Own = Found[{C.Owner, Part, At.Offset}];
      if (!Own)
        Own = {fresh(Part->Zeros, Loss::Indexing)};
      return Own.Number;
    };
    if (!Target || !Target->Offset->Varies)
      return {Make.rewrite(Loose.Held.Number, ForThisEntry), Loose.Held.Trail};
    // The offset was that of another iteration.
    const Term *Stored = Loose.Held.Number;
    return {Make.symbol({.Zeros = Prover(Make, nullptr, Stored)
                                      .zeros(Stored, MaxUsefulZeros),
                         .Varies = true,
                         .In = InLoop,
                         .PointsInto = Target->Root}),
            Loose.Held.Trail};
  }
  return {};
}

Value Memory::loadAnyElement(const Contents &C, Location At,
                             const Load &Source) {
  Value Loose = loadLoose(C, At, Source);
  if (At.Offset->constant())
    return Loose;
  int64_t Size = Source.Ty->Size;

  // A small table: choose among the cells that the index can reach.
  uint64_t Stride = 0;
  for (const Addend &A : At.Offset->addends())
    Stride = std::gcd(Stride, AbsoluteValue(A.Factor));
  int64_t Begin = INT64_MIN, End = INT64_MAX;
  if (const Step *Array = Source.Address.place(); Array && Array->Size) {
    std::optional<Location> Start = locate(Array->Start);
    if (Start && Start->Root == At.Root)
      std::tie(Begin, End) = extentOf(*Start, {}, Array->Size->constant());
  }
  SmallVector<const Cell *, 8> Reachable;
  bool IsWhole = C.Owner->IsNew && !C.Version;
  for (const Cell &Each : C.Cells) {
    if (Each.end() <= Begin || Each.Offset >= End)
      continue;
    IsWhole &= !Each.isHole();
    if (Each.isHole()
            ? !Loose
            : (Each.Size == Size &&
               AbsoluteValue(Each.Offset - At.Offset->constantPart()) %
                       Stride ==
                   0))
      Reachable.push_back(&Each);
  }
  if (Reachable.empty())
    return Loose;
  TableUses += Size == 8;
  if ((!IsWhole && !Loose) || Reachable.size() > MaxElementsToChooseFrom) {
    lose(Loose);
    for (const Cell *Each : Reachable)
      lose(Each->Held);
    // Named after the cells, so that two loads at one index agree.
    Value &Known = Found[{
        C.Owner, reinterpret_cast<const Term *>(C.Cells.data()), At.Offset}];
    if (!Known)
      Known = anyOf(C.Owner, Reachable, IsWhole && !Loose, Source);
    return Known;
  }
  // The cells were written after the loose pointer, and lie over it.
  Value Result = Loose ? Loose : Reachable.pop_back_val()->Held;
  for (const Cell *Each : reverse(Reachable))
    Result = choose(Make.equal(At.Offset, Make.constant(Each->Offset)),
                    Each->Held, Result);
  return Result;
}

Value Memory::loadFrom(Location At, const Load &Source) {
  At.Root->IsUsed = true;
  ExposedUses += At.Root->ExposedSince.has_value();
  if (At.Root->IsAmbiguous)
    return unknown(Source.Ty, Source.At,
                   {.Lost = Loss::Indexing, .In = InLoop});
  Contents C = Now.contentsOf(At.Root);
  int64_t Size = Source.Ty->Size;
  const Cell *Known =
      At.Offset->constant() ? C.overlap(At.Offset->Value, Size) : nullptr;
  if (Known && !Known->isHole()) {
    if (Known->Offset == At.Offset->Value && Known->Size == Size)
      return Known->Held;
    return unknown(Source.Ty, Source.At, {.In = InLoop});
  }
  if (!C.Cells.empty() || !C.Loose.empty())
    if (Value Element = loadAnyElement(C, At, Source))
      return Element;
  if (Value Entry = Known ? Value() : loadFromTable(At, C.Version, Source))
    return Entry;
  return missingValue(At, Known ? Known->Held.Number : C.Version, Source);
}

Value Memory::loadAt(Object *O, int64_t Offset, const Type *Ty,
                     const Site *At) {
  return Ty->isTracked() ? loadFrom({O, Make.constant(Offset)}, {{}, Ty, At})
                         : Value();
}

Value Memory::load(Value Address, const Type *Ty, const Site *At,
                   std::optional<Promise> Promised) {
  if (!Ty || !Ty->isTracked())
    return {};
  Value Result;
  bool IsComplete =
      forEachCase(Address.Number, [&](Location Case, const Term *When) {
        Value Loaded =
            loadFrom(Case, {caseOf(Address, Case), Ty, At, Promised});
        Result = Result ? choose(When, Loaded, Result) : Loaded;
      });
  HasWildAccess |= !IsComplete;
  return IsComplete && Result ? Result : unknown(Ty, At, {.In = InLoop});
}

Value Memory::knownValue(const Contents &C, int64_t Offset) {
  const Cell *Own = C.overlap(Offset, 1);
  if (Own && !Own->isHole())
    return Own->Offset == Offset ? Own->Held : Value();
  return Found.lookup(
      {C.Owner, Own ? Own->Held.Number : C.Version, Make.constant(Offset)});
}

Value Memory::counterpart(const Contents &C, const Cell &Other) {
  if (C.Owner->IsNew && !C.Version && !C.overlap(Other.Offset, Other.Size))
    return {};
  const Cell *Own = C.overlap(Other.Offset, Other.Size);
  if (Own && !Own->isHole())
    return Own->Offset == Other.Offset && Own->Size == Other.Size
               ? Own->Held
               : unknown(Other.Ty, nullptr, {.In = InLoop});
  // No access is at hand to name the field.
  Load Source{.Ty = Other.Ty,
              .At = Other.Held.Trail ? Other.Held.Trail->At : nullptr};
  const Decl *Field = Other.Field;
  if (C.Owner->Ty)
    for (const ir::Leaf &Member : C.Owner->Ty->leaves())
      if (Member.Field && Member.Offset == Other.Offset)
        Field = Member.Field;
  if (Field && C.Owner->Address)
    Source.Address =
        withStep(C.Owner->Address,
                 {.Is = Step::Member,
                  .Named = Field,
                  .Ty = Other.Ty,
                  .Start = Make.add(C.Owner->Address.Number, Other.Offset)});
  return missingValue({C.Owner, Make.constant(Other.Offset)},
                      Own ? Own->Held.Number : C.Version, Source);
}

SmallVector<Value, 4>
Memory::pointersAt(Value Address, std::optional<int64_t> Size, bool Loaded) {
  SmallVector<Value, 4> Pointers;
  forEachCase(Address.Number, [&](Location At, const Term *) {
    Contents C = Now.contentsOf(At.Root);
    auto [Begin, End] = extentOf(At, Address, Size);
    for (const Cell &Each : C.Cells)
      if (Each.Held.isAddress() && Each.Offset >= Begin && Each.Offset < End)
        Pointers.push_back(Each.Held);
    for (const LooseCell &Each : C.Loose)
      if (!Each.IsTag)
        Pointers.push_back(Each.Held);
    auto Earlier = Loaded ? FoundPointers.find(At.Root) : FoundPointers.end();
    if (Earlier != FoundPointers.end())
      for (auto [Offset, Pointer] : Earlier->second)
        if (!Offset->constant() ||
            (Offset->Value >= Begin && Offset->Value < End))
          Pointers.push_back(Pointer);
  });
  return Pointers;
}

} // namespace cuplumb::analysis
