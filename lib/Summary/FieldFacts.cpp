#include "cuplumb/Summary/FieldFacts.h"
#include "cuplumb/Symbolic/Prover.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cuplumb::analysis {

/// More zeros than any access needs.
constexpr unsigned MaxZeros = 12;
/// A finer grain may be the padding of one field in a stream of bytes.
constexpr unsigned MinGrainBits = 5;
/// How many stores before and after one may be its companions.
constexpr size_t Neighbourhood = 16;
constexpr size_t MaxOrigins = 8, MaxLoneValues = 4;

static bool isSameTag(const Tag &A, const Tag &B) {
  return A.Key == B.Key && A.Value == B.Value && A.Holds == B.Holds &&
         A.IsBound == B.IsBound;
}

static void intersect(std::vector<Tag> &Mine, ArrayRef<Tag> Theirs) {
  erase_if(Mine, [&](const Tag &T) {
    return none_of(Theirs,
                   [&](const Tag &Other) { return isSameTag(T, Other); });
  });
}

void FieldFacts::merge(const FieldFacts &Other) {
  Zeros = std::min(Zeros, Other.Zeros);
  GrainBits = std::max(GrainBits, Other.GrainBits);
  Advances |= Other.Advances;
  IsReserved |= Other.IsReserved;
  IsGrown |= Other.IsGrown;
  IsRegistered |= Other.IsRegistered;
  // One origin for each space, with the tags that all its stores share.
  for (const Origin &New : Other.Origins) {
    auto Same =
        find_if(Origins, [&](const Origin &O) { return O.Space == New.Space; });
    if (Same == Origins.end()) {
      Origins.push_back(New);
    } else {
      intersect(Same->Tags, New.Tags);
      intersect(Same->Lengths, New.Lengths);
    }
  }
  for (int64_t Value : Other.LoneValues)
    if (!is_contained(LoneValues, Value))
      LoneValues.push_back(Value);
  HasOtherLoneValues |=
      Other.HasOtherLoneValues || LoneValues.size() > MaxLoneValues;
  if (HasOtherLoneValues)
    LoneValues.clear();
  if (Twins && Other.Twins)
    intersect(*Twins, *Other.Twins);
  else if (Other.Twins)
    Twins = Other.Twins;
}

/// The object that a field is part of; null for a static variable.
static const Term *ownerOf(Terms &Make, const Step &Field) {
  return Field.Named->Is == Decl::Static
             ? nullptr
             : Make.add(Field.Start, -Field.Named->Offset);
}

const void *recordOf(Terms &Make, const Event &Store) {
  const Step *Field = fieldStepOf(Store.Address);
  if (!Field)
    return &Store;
  const void *Owner = ownerOf(Make, *Field);
  return Owner ? Owner : Store.In;
}

namespace {

class Collector {
public:
  Collector(Terms &Make, Program &Code) : Make(Make), Code(Code) {}

  /// \p Around holds the store and its companions.
  FieldFacts describe(const Event &Store, ArrayRef<const Event *> Around);

private:
  Hash keyOf(const Event &Store) { return Code.keyOf(*fieldOf(Store.Address)); }
  void addOrigins(const Term *Pointer, Path Where, const Event &Store,
                  ArrayRef<const Event *> Around, FieldFacts &Facts);
  std::vector<Tag> tagsOn(Path Where, const Event &Store,
                          ArrayRef<const Event *> Around);
  std::vector<Tag> lengthsOf(const Term *Pointer,
                             ArrayRef<const Event *> Around);

  Terms &Make;
  Program &Code;
};

} // namespace

static bool storesNumber(const Event &E) {
  return E.Is == Event::Store && E.Operand && !E.Operand.isAddress() &&
         !E.Ty->isPointerLike() && isSame(E.Ty, fieldOf(E.Address)->Ty);
}

std::vector<Tag> Collector::tagsOn(Path Where, const Event &Store,
                                   ArrayRef<const Event *> Around) {
  std::vector<Tag> Tags;
  DenseSet<Hash> Overwritten;
  for (const Event *Other : reverse(Around)) {
    if (!storesNumber(*Other) || excludeEachOther(Other->Where, Where) ||
        !Overwritten.insert(keyOf(*Other)).second)
      continue;
    const Term *Value = Other->Operand.Number;
    Tag New{fieldOf(Other->Address), keyOf(*Other)};
    std::optional<bool> Flag =
        Value->IsBoolean ? lookUp(Where, Value) : std::nullopt;
    if (Value->constant() || Flag) {
      New.Value = Flag ? *Flag : Value->Value;
      Tags.push_back(New);
    }
    for (const Condition *C : conditionsAbout(Where, Value)) {
      const Term *Compared =
          C->Test->Is == Term::IsZero ? C->Test->Operands[0] : nullptr;
      if (Compared && Make.subtract(Value, Compared)->constant())
        Tags.push_back({New.Field, New.Key,
                        Make.subtract(Value, Compared)->Value, C->Holds});
    }
  }

  // A field beside it that was tested on the way, and then left alone.
  const Term *Owner = ownerOf(Make, *fieldStepOf(Store.Address));
  for (size_t Back = 0; Where && Back < Neighbourhood;
       Where = Where->Before, ++Back) {
    const Term *Compared =
        Where->Test->Operands.size() == 1 ? Where->Test->Operands[0] : nullptr;
    if (!Compared || Compared->addends().size() != 1)
      continue;
    auto [Atom, Factor] = Compared->addends()[0];
    const Load *Source =
        Atom->is(Symbol::Unknown) ? Atom->Sym->Source : nullptr;
    const Step *Field = Source ? fieldStepOf(Source->Address) : nullptr;
    if (!Field || std::abs(Factor) != 1 ||
        !isSame(Source->Ty, Field->Named->Ty) ||
        ownerOf(Make, *Field) != Owner ||
        Overwritten.contains(Atom->Sym->Field))
      continue;
    // `c - x < 0` is `!(x < c + 1)`.
    bool IsBound = Where->Test->Is == Term::IsNegative,
         IsTurned = IsBound && Factor < 0;
    Tags.push_back(
        {Field->Named, Atom->Sym->Field,
         wrappingAdd(wrappingMul(Compared->constantPart(), -Factor), IsTurned),
         Where->Holds != IsTurned, IsBound});
  }
  return Tags;
}

std::vector<Tag> Collector::lengthsOf(const Term *Pointer,
                                      ArrayRef<const Event *> Around) {
  const Value Start = Pointer->Root->Address;
  const Term *Size = Pointer == Start.Number ? Start.Trail->Size : nullptr;
  std::vector<Tag> Lengths;
  for (const Event *Other : Around) {
    if (!Size || Size->constant() || !storesNumber(*Other) ||
        Other->Operand.Number->constant())
      continue;
    const Term *Count = Other->Operand.Number;
    int64_t Step = Count->addends()[0].Factor;
    int64_t Unit = Step > 0 ? Size->addends()[0].Factor / Step : 0;
    if (Unit > 0 && Make.scale(Count, Unit) == Size)
      Lengths.push_back({fieldOf(Other->Address), keyOf(*Other), Unit});
  }
  return Lengths;
}

void Collector::addOrigins(const Term *Pointer, Path Where, const Event &Store,
                           ArrayRef<const Event *> Around, FieldFacts &Facts) {
  const Object *Root = Pointer->Root;
  if (Pointer->equals(0) ||
      (Root && Root->Field && Code.keyOf(*Root->Field) == Facts.Key))
    return;
  if (std::optional<AddressChoice> Choice =
          Root ? std::nullopt : choiceIn(Make, Pointer);
      Choice && Facts.Origins.size() < MaxOrigins &&
      Pointer->Depth < 2 * MaxOrigins) {
    addOrigins(Choice->Then, extend(Make, Where, Choice->Test, true), Store,
               Around, Facts);
    addOrigins(Choice->Else, extend(Make, Where, Choice->Test, false), Store,
               Around, Facts);
    return;
  }
  bool IsPlain = Root && !Store.Operand.last(Step::Mapped);
  Origin New{IsPlain ? Root->Space : MemorySpace::Unknown};
  if (Store.On != Side::Device)
    New.Tags = tagsOn(Where, Store, Around);
  if (IsPlain && Root->Is == Object::Allocation) {
    New.Allocated = Root->At;
    New.Lengths = lengthsOf(Pointer, Around);
  }
  Facts.merge({.Origins = {New}});
}

/// Whether the field's own values are only ever added, in \p T and its arms, so
/// that \p T has any zeros which they and the rest share.
static bool isAddedTo(const Term *T, Hash Field) {
  bool IsAdded = true;
  auto HasOwn = [&](const Term *Part) {
    return any_of(symbolsOf(Part),
                  [&](const Term *Leaf) { return Leaf->Sym->Field == Field; });
  };
  walk(T, [&](const Term *Part) {
    if (Part->Is == Term::Sum || Part->Is == Term::Leaf)
      return true;
    bool IsChoice = Part->Is == Term::Select;
    IsAdded &= !HasOwn(IsChoice ? Part->Operands[0] : Part);
    return IsChoice;
  });
  return IsAdded && HasOwn(T);
}

FieldFacts Collector::describe(const Event &Store,
                               ArrayRef<const Event *> Around) {
  FieldFacts Facts{.Key = keyOf(Store),
                   .IsReserved = Store.Is == Event::Reserve,
                   .IsGrown = Store.Is == Event::Grow};
  if (Store.Is != Event::Store)
    return Facts;
  Facts.Twins.emplace();
  const Term *Value = Store.Operand.Number;
  if (!Value) {
    Facts.merge({.Zeros = 0, .Origins = {{}}, .HasOtherLoneValues = true});
    return Facts;
  }

  // By induction, the field's own value has the zeros of all the others.
  Facts.Zeros = trailingZeros(Value->constantPart());
  for (auto [Atom, Factor] : Value->addends()) {
    if (Atom->Is == Term::Leaf && Atom->Sym->Field == Facts.Key)
      Facts.Advances |= Atom != Value;
    else
      Facts.Zeros = std::min(Facts.Zeros, Atom->Zeros + trailingZeros(Factor));
  }
  if (Value->HasSelect || any_of(Value->addends(), [](const Addend &A) {
        return A.Atom->is(Symbol::Carried) ||
               (!A.Atom->Operands.empty() && A.Atom->Is != Term::Product);
      })) {
    auto ZerosOf = [&](bool ByInduction) {
      Prover Known(Make, ByInduction ? nullptr : Store.Where, Value);
      for (const Term *Leaf : ByInduction ? symbolsOf(Value) : TermSet())
        if (Leaf->Sym->Field == Facts.Key)
          Known.assume(
              Make.isZero(Make.bitwise(Term::And, Leaf,
                                       Make.constant((1 << MaxZeros) - 1))),
              true);
      return Known.zeros(Value, MaxZeros);
    };
    Facts.Zeros = std::max({Facts.Zeros, ZerosOf(false),
                            isAddedTo(Value, Facts.Key) ? ZerosOf(true) : 0});
  }
  if (!storesNumber(Store)) {
    if (Facts.Advances && Facts.Zeros >= MinGrainBits &&
        any_of(Value->addends(), isRounding))
      Facts.GrainBits = std::min(Facts.Zeros, MaxZeros);
    addOrigins(Value, Store.Where, Store, Around, Facts);
    return Facts;
  }

  bool HasPointer = Store.In->Of->IsConstructor;
  for (const Event *Other : Around) {
    HasPointer |= Other->Is == Event::Store && !storesNumber(*Other);
    if (Other != &Store && storesNumber(*Other) &&
        Other->Operand.Number == Value && Other->Where == Store.Where &&
        Other->In == Store.In && isSame(Other->Ty, Store.Ty) &&
        fieldOf(Other->Address)->Is == Decl::Field)
      Facts.Twins->push_back({fieldOf(Other->Address), keyOf(*Other)});
  }
  if (!HasPointer && Value->constant())
    Facts.LoneValues = {Value->Value};
  Facts.HasOtherLoneValues = !HasPointer && !Value->constant();
  // In the driver's API, an integer holds an address.
  if (!Value->equals(0))
    Facts.Origins = {{}};
  return Facts;
}

std::vector<FieldFacts> factsOf(ArrayRef<const Event *> Stores, Terms &Make,
                                Program &Code) {
  MapVector<Hash, FieldFacts> ByKey;
  auto Add = [&](const FieldFacts &New) {
    ByKey.try_emplace(New.Key, FieldFacts{New.Key}).first->second.merge(New);
  };
  MapVector<const void *, std::vector<const Event *>> ByRecord;
  for (const Event *E : Stores) {
    if (E->Is != Event::Register) {
      if (fieldOf(E->Address))
        ByRecord[recordOf(Make, *E)].push_back(E);
      continue;
    }
    Add({.Key = AnyField, .IsRegistered = true});
    for (const Object *Root : rootsOf(E->Address.Number))
      if (const Decl *Field = Root->Field ? Root->Field : fieldOf(E->Address))
        Add({.Key = Code.keyOf(*Field), .IsRegistered = true});
  }
  Collector Each(Make, Code);
  for (ArrayRef<const Event *> Record : make_second_range(ByRecord)) {
    for (auto [Index, Store] : enumerate(Record)) {
      size_t First = Index - std::min(Index, Neighbourhood);
      Add(Each.describe(*Store, Record.drop_front(First).take_front(
                                    Index - First + Neighbourhood)));
    }
  }
  auto All = make_second_range(ByKey);
  return {All.begin(), All.end()};
}

std::optional<FieldSummary>
summarizeField(Hash Key, function_ref<const FieldFacts *(Hash)> Find) {
  const FieldFacts *Facts = Find(Key);
  if (!Facts)
    return std::nullopt;
  // A field that is only ever zeroed gets its values some other way.
  FieldSummary Result{.Zeros = Facts->Zeros == FieldFacts::NoStore
                                   ? 0
                                   : std::min(Facts->Zeros, MaxZeros),
                      .Advances = Facts->Advances,
                      .GrainBits = Facts->GrainBits,
                      .StaysEmpty = Facts->IsReserved && !Facts->IsGrown,
                      .IsRegistered = Facts->IsRegistered};
  if (any_of(Facts->Origins,
             [](const Origin &O) { return O.Space != MemorySpace::Unknown; }))
    Result.Origins = Facts->Origins;
  for (Origin &From : Result.Origins) {
    if (From.Space == MemorySpace::Pageable && Find(AnyField))
      From.Space = MemorySpace::Registered;
    erase_if(From.Tags, [&](const Tag &T) {
      const FieldFacts *Own = Find(T.Key);
      return Own &&
             (Own->HasOtherLoneValues ||
              any_of(Own->LoneValues, [&](int64_t V) { return !T.allows(V); }));
    });
    erase_if(From.Lengths, [&](const Tag &T) {
      const FieldFacts *Own = Find(T.Key);
      return !Own || Own->HasOtherLoneValues || Own->Advances ||
             !Own->LoneValues.empty();
    });
  }
  for (const Tag &Candidate : Facts->Twins.value_or(std::vector<Tag>())) {
    const FieldFacts *Other = Find(Candidate.Key);
    if (!Other || !Other->Twins || Facts->Zeros == FieldFacts::NoStore)
      continue;
    for (const Tag &Back : *Other->Twins)
      if (Back.Key == Key &&
          Candidate.Field->Offset <
              (Result.Twin ? Result.Twin : Back.Field)->Offset)
        Result.Twin = Candidate.Field;
  }
  if (Result.Origins.empty() && !Result.Zeros && !Result.Advances &&
      !Result.StaysEmpty && !Result.IsRegistered && !Result.Twin)
    return std::nullopt;
  return Result;
}

} // namespace cuplumb::analysis
