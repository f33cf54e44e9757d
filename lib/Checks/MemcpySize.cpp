// cuplumb-memcpy-size
//
// Compares the byte count of a copy or memset with its operands.

#include "Registry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

namespace {

struct Buffer {
  Value Pointer, Pitch;
  StringRef Role;
  const Type *Element = nullptr;
  int64_t ElementSize = 0;
  /// The variable, allocation or container, and its bytes from the pointer on.
  const Step *Whole = nullptr;
  const Term *Room = nullptr;

  std::string name() const { return nameOf(Pointer, Role); }
};

/// Each rule gives the mistake that it sees in one operand, or nothing.
class SizeRules {
public:
  SizeRules(const Event &E, Context &Facts);

  Result check();

private:
  using Mistake = std::optional<std::string>;
  void measure(Value Pointer, Value Pitch, StringRef Role);
  bool exceeds(const Term *Room);
  const Term *roomByCaller(const Buffer &B);
  bool isUsedAsCount(const Buffer &B, const Term *Count);
  bool isElementCount(const Buffer &B);

  Mistake emptyVector(const Buffer &B);
  Mistake sizeOfPointer(const Buffer &B);
  Mistake sizeOfNarrowerType(const Buffer &B);
  Mistake tooLarge(const Buffer &B);
  Mistake padded(const Buffer &B);
  Mistake scaledTwice(const Buffer &B);
  Mistake offsetInBytes(const Buffer &B);
  Mistake stepInBytes(const Buffer &B);
  Mistake oneOfMany(const Buffer &B);
  Mistake shortPitch(const Buffer &B);
  Mistake foreignPitch(const Buffer &B);
  Mistake elementCount(const Buffer &B);

  const Event &E;
  Context &Facts;
  Terms &Make;
  const Term *Size;
  const Step *Sizeof;
  bool IsRow;
  SmallVector<Buffer, 2> Buffers;
};

} // namespace

SizeRules::SizeRules(const Event &E, Context &Facts)
    : E(E), Facts(Facts), Make(Facts.Make), Size(E.bytes().Number),
      Sizeof(E.bytes().last(Step::Sizeof)),
      IsRow(E.Copied && E.Copied->Model.Rows) {
  measure(E.pointers()[0], E.Copied ? E.Copied->ToPitch : Value(),
          "destination");
  if (E.Copied)
    measure(E.Copied->From, E.Copied->FromPitch, "source");
}

void SizeRules::measure(Value Pointer, Value Pitch, StringRef Role) {
  if (!Pointer)
    return;
  Buffer &B = Buffers.emplace_back(
      Buffer{Pointer, Pitch, Role, elementTypeOf(Pointer)});
  B.ElementSize = sizeOf(B.Element);
  // A copy may run on from one member over the next, though not out of an
  // array.
  const Step *Place = Pointer.place();
  while (Place && Place->Is == Step::Member &&
         !(Place->Ty->Is == Type::Array && Place->Ty->Size > B.ElementSize))
    Place = Place->outer();
  if (Place && Place->Size && Pointer.root() &&
      Place->Start->Root == Pointer.root()) {
    B.Whole = Place;
    B.Room = Make.sum(
        0, {{Place->Size, 1}, {Place->Start, 1}, {Pointer.Number, -1}});
  }
}

/// Whether the size is more than \p Room for any inputs that make a copy worth
/// making: the excess is a positive constant, or grows with what the room rests
/// on.
bool SizeRules::exceeds(const Term *Room) {
  const Term *Excess = Make.subtract(Size, Room);
  if (Excess->constant())
    return Excess->Value > 0;
  if (Excess->constantPart() >= 0 &&
      all_of(Excess->addends(), [&](const Addend &A) {
        return A.Factor > 0 && any_of(Room->addends(), [&](const Addend &B) {
                 return A.Atom == B.Atom && B.Factor > 0;
               });
      }))
    return true;
  TermSet Symbols = symbolsOf(Excess);
  if (Symbols.size() != 1 || !Symbols[0]->is(Symbol::Unknown) ||
      Excess->HasSelect || !contains(Room, Symbols[0]))
    return false;
  // Each input has the remainders of the one before, so rounding cancels out.
  constexpr int64_t Round = int64_t(720720) << 10;
  int64_t Last = 0;
  return all_of(std::array{Round, 2 * Round}, [&](int64_t N) {
    auto Choose = [&](const Term *, Sample &) { return Number{N}; };
    Sample S(Make, Choose);
    return S[Room].Value > 0 &&
           std::exchange(Last, S[Excess].Value) < S[Excess].Value;
  });
}

SizeRules::Mistake SizeRules::emptyVector(const Buffer &B) {
  if (!B.Whole || B.Whole->Is != Step::Elements || !B.Whole->Size->equals(0))
    return std::nullopt;
  // Its pointer is null, so a test of the pointer keeps it from the copy.
  for (Path C = E.Where; C; C = C->Before)
    if (contains(C->Test, B.Whole->Start))
      return std::nullopt;
  return formatv("{0} of '{1}' is a vector without elements", B.name(),
                 E.Operation);
}

SizeRules::Mistake SizeRules::sizeOfPointer(const Buffer &B) {
  if (!Sizeof || !B.Element)
    return std::nullopt;
  bool IsOfContainer = B.Whole && B.Whole->Is == Step::Elements &&
                       Sizeof->Ty->Container && !B.Element->Container;
  // For 8-byte elements the mistake is harmless, unless an array was meant.
  bool IsOfPointer =
      Sizeof->Ty->Is == Type::Pointer &&
      isSame(Sizeof->Ty->Element->baseElement(), B.Element) &&
      none_of(Buffers,
              [](const Buffer &Other) {
                return Other.Element && Other.Element->HoldsPointers;
              }) &&
      (B.ElementSize != 8 || (Size->equals(8) && B.Room && !B.Room->equals(8)));
  if (!IsOfContainer && !IsOfPointer)
    return std::nullopt;
  return formatv(
      "the byte count of '{0}' is the size of {1}, but {2} holds {3}",
      E.Operation, Sizeof->Ty->quoted(), B.name(), B.Element->quoted());
}

/// Too few bytes may be a part that was meant, but not if they count the
/// operand's elements in a type that no operand has.
SizeRules::Mistake SizeRules::sizeOfNarrowerType(const Buffer &B) {
  int64_t Unit = Sizeof ? sizeOf(Sizeof->Ty) : 0;
  if (Unit < 2 || Unit >= B.ElementSize || IsRow ||
      any_of(
          Buffers,
          [&](const Buffer &Other) { return Other.ElementSize == Unit; }))
    return std::nullopt;
  bool IsOfBoth = count_if(Buffers, [&](const Buffer &Each) {
                    return isSame(Each.Element, B.Element);
                  }) == 2;
  bool FillsOne =
      any_of(Buffers, [&](const Buffer &Each) { return Each.Room == Size; });
  const Term *Count = Make.divide(Size, Make.constant(Unit));
  bool CountsAll = !FillsOne && B.Room == Make.scale(Count, B.ElementSize) &&
                   B.Whole->Start == B.Pointer.Number;
  // The lanes of vectors may be counted one by one.
  bool IsWrong =
      isNumber(B.Element)
          ? CountsAll || (IsOfBoth && !FillsOne && isNumber(Sizeof->Ty) &&
                          Size->Zeros == trailingZeros(Unit))
          : IsOfBoth && CountsAll;
  if (!IsWrong && !(IsOfBoth && isUsedAsCount(B, Count)))
    return std::nullopt;
  return formatv(
      "the byte count of '{0}' is in units of {1}, but {2} holds {3}",
      E.Operation, Sizeof->Ty->quoted(), B.name(), B.Element->quoted());
}

SizeRules::Mistake SizeRules::tooLarge(const Buffer &B) {
  if (IsRow || !B.Room || !exceeds(B.Room))
    return std::nullopt;
  if (Size->constant() && B.Room->constant())
    return formatv("'{0}' is given {1}, but {2} has room for {3}", E.Operation,
                   bytes(Size->Value), B.name(), B.Room->Value);
  return formatv("'{0}' is given more bytes than {1} has room for", E.Operation,
                 B.name());
}

/// The room of a host array that comes with its count from a caller out of
/// view.
const Term *SizeRules::roomByCaller(const Buffer &B) {
  CopyKind FromOrToHost =
      B.Role == "source" ? CopyKind::HostToDevice : CopyKind::DeviceToHost;
  TermSet Counts = symbolsOf(Size);
  auto IsParameter = [&](const Term *T) {
    return any_of(Facts.Seen.Arguments,
                  [&](Value Given) { return Given.Number == T; });
  };
  return E.Copied && E.Copied->Kind->equals(int64_t(FromOrToHost)) &&
                 IsParameter(B.Pointer.Number) && Counts.size() == 1 &&
                 IsParameter(Counts[0]) && B.ElementSize
             ? Make.scale(Counts[0], B.ElementSize)
             : nullptr;
}

/// To round a count up admits that it may be no multiple, and then the size is
/// more than the room for exactly that count.
SizeRules::Mistake SizeRules::padded(const Buffer &B) {
  // Multiples of the usual grains, whose squares are still numbers.
  constexpr std::array<int64_t, 2> RoundCounts = {375 << 16, 3 << 24};
  const Term *Room = B.Room ? B.Room : roomByCaller(B);
  if (IsRow || !Room || Room->constant())
    return std::nullopt;
  const Term *Excess = Make.subtract(Size, Room);
  TermSet Symbols = symbolsOf(Excess);
  auto ExcessAt = [&](int64_t N) {
    auto Choose = [&](const Term *Leaf, Sample &) {
      return Number{.Value = N << Leaf->Zeros,
                    .Guessed = !Symbols.contains(Leaf),
                    .Related = Symbols.contains(Leaf)};
    };
    Sample S(Make, Choose);
    return S.allows(conditionsAbout(E.Where, Excess)) ? S[Excess].Value : 0;
  };
  if (Symbols.empty() ||
      any_of(Symbols,
             [](const Term *Leaf) {
               return !Leaf->is(Symbol::Unknown) || Leaf->Sym->isLost();
             }) ||
      // Room for `bytes / 4` words takes the size for a multiple.
      any_of(Room->addends(), isRounding) ||
      symbolsOf(Room).size() != Symbols.size() ||
      symbolsOf(Size).size() != Symbols.size() ||
      none_of(RoundCounts, [&](int64_t Round) {
        return ExcessAt(Round) == 0 && ExcessAt(Round - 1) > 0 &&
               ExcessAt(Round + 1) > 0;
      }))
    return std::nullopt;
  return formatv("'{0}' is given a size that is rounded up, but {1} {2}",
                 E.Operation, B.name(),
                 B.Room ? "has room for the exact count only"
                        : "comes from a caller with the exact count");
}

SizeRules::Mistake SizeRules::scaledTwice(const Buffer &B) {
  const Step *Again = E.bytes().Trail;
  if (!Again || Again->Is != Step::Rescaled ||
      Again->Ty->Size != B.ElementSize || B.Room)
    return std::nullopt;
  return formatv("the byte count of '{0}' is multiplied by a 'sizeof' twice, "
                 "so it overruns {1}",
                 E.Operation, B.name());
}

SizeRules::Mistake SizeRules::offsetInBytes(const Buffer &B) {
  const Step *Offset = B.Pointer.last(Step::Rescaled);
  if (!Offset)
    return std::nullopt;
  return formatv("{0} of '{1}' is moved by a count of bytes, but points to {2}",
                 B.name(), E.Operation, Offset->Ty->quoted());
}

/// One number cannot count both the bytes of the copy and the elements from one
/// piece to the next.
SizeRules::Mistake SizeRules::stepInBytes(const Buffer &B) {
  const Step *Offset = B.Pointer.last(Step::Offset);
  if (!Offset || sizeOf(Offset->Ty) < 2 || Offset->Ty->isAggregate() ||
      !Size->is(Symbol::Unknown) || IsRow ||
      none_of(Offset->Size->addends(), [&](const Addend &A) {
        return A.Factor == Offset->Ty->Size && A.Atom->Is == Term::Product &&
               is_contained(A.Atom->Operands, Size);
      }))
    return std::nullopt;
  return formatv("'{0}' takes bytes, but {1} is moved by multiples of that "
                 "count in elements of {2}",
                 E.Operation, B.name(), Offset->Ty->quoted());
}

SizeRules::Mistake SizeRules::oneOfMany(const Buffer &B) {
  if (IsRow || !B.Room || !B.ElementSize || !B.Room->equals(B.ElementSize) ||
      B.Whole->Start != B.Pointer.Number || B.Whole->Is == Step::Elements ||
      Size->HasSelect || !Sizeof || Size->constantPart() != 0 ||
      Size->Addends.size() != 1)
    return std::nullopt;
  const Term *Count = Size->Addends[0].Atom;
  if (Size->Addends[0].Factor % B.ElementSize != 0 ||
      Count->Is > Term::Product ||
      any_of(symbolsOf(Count),
             [](const Term *Leaf) { return Leaf->Sym->isLost(); }) ||
      any_of(conditionsAbout(E.Where, Size), [&](const Condition *C) {
        return !C->Test->Varies && contains(C->Test, Count);
      }))
    return std::nullopt;
  return formatv(
      "'{0}' is given any number of elements, but {1} has room for one",
      E.Operation, B.name());
}

SizeRules::Mistake SizeRules::shortPitch(const Buffer &B) {
  if (!B.Pitch || B.Pitch.Number->equals(0) || !exceeds(B.Pitch.Number))
    return std::nullopt;
  return formatv("'{0}' is given rows of more bytes than the pitch of {1}",
                 E.Operation, B.name());
}

/// Rows that lie back to back are given the pitch of another buffer.
SizeRules::Mistake SizeRules::foreignPitch(const Buffer &B) {
  if (!B.Pitch.last(Step::Pitch) || !E.Copied->Height ||
      E.Copied->Height.Number->equals(1) ||
      B.Room != Make.multiply(Size, E.Copied->Height.Number) ||
      contains(B.Room, B.Pitch.Number))
    return std::nullopt;
  return formatv("'{0}' is given the pitch of another allocation for {1}, "
                 "whose rows have no padding",
                 E.Operation, B.name());
}

/// Whether the program uses \p Count as the number of elements of \p B.
bool SizeRules::isUsedAsCount(const Buffer &B, const Term *Count) {
  return any_of(Facts.eventsOn(B.Pointer.root()), [&](const Event *Use) {
    if (!Use->IsDirect || Use->Copied)
      return false;
    const Term *Offset = Make.subtract(Use->Address.Number, B.Pointer.Number);
    return Offset->Varies &&
           (lookUp(Use->Where,
                   Make.less(Make.divide(Offset, Make.constant(B.ElementSize)),
                             Count)) == true ||
            (Use->Launch && Make.multiply(Use->Launch->Grid[0],
                                          Use->Launch->Block[0]) == Count));
  });
}

bool SizeRules::isElementCount(const Buffer &B) {
  const Step *Scaled = E.bytes().last(Step::Scaled);
  if (B.ElementSize < 2 || Sizeof ||
      (Scaled && Scaled->Size->equals(B.ElementSize)) ||
      any_of(
          Buffers, [](const Buffer &Other) { return Other.ElementSize == 1; }))
    return false;
  const Term *AsElements = Make.scale(Size, B.ElementSize);
  if (B.Room == AsElements && B.Whole->Start == B.Pointer.Number &&
      none_of(Buffers, [&](const Buffer &Other) {
        return Other.Room == Size && Other.ElementSize > 0;
      }))
    return true;
  // The rows have that many elements, and no operand has rows of that many
  // bytes.
  if (B.Pitch.Number == AsElements && !Size->equals(B.ElementSize) &&
      none_of(Buffers,
              [&](const Buffer &Other) { return Other.Pitch.Number == Size; }))
    return true;
  if (Size->constant())
    return (B.Element->isTracked() || B.Element->Is == Type::Floating) &&
           !B.Element->isPointerLike() && Size->Value > B.ElementSize &&
           Size->Value % B.ElementSize != 0 && B.Room != Size;
  return isUsedAsCount(B, Size);
}

SizeRules::Mistake SizeRules::elementCount(const Buffer &B) {
  if (!isElementCount(B))
    return std::nullopt;
  return formatv(
      "'{0}' takes bytes, but is given a count of {1} elements of {2} each",
      E.Operation, B.Element->quoted(), bytes(B.ElementSize));
}

Result SizeRules::check() {
  for (auto Rule : {&SizeRules::emptyVector, &SizeRules::sizeOfPointer,
                    &SizeRules::offsetInBytes, &SizeRules::tooLarge,
                    &SizeRules::sizeOfNarrowerType, &SizeRules::padded,
                    &SizeRules::scaledTwice, &SizeRules::oneOfMany,
                    &SizeRules::shortPitch, &SizeRules::foreignPitch,
                    &SizeRules::elementCount, &SizeRules::stepInBytes}) {
    for (const Buffer &B : Buffers) {
      Mistake Found = (this->*Rule)(B);
      if (!Found)
        continue;
      Finding New{Defect::Size, spotOf(E), *Found};
      if (Rule == &SizeRules::sizeOfPointer ||
          Rule == &SizeRules::sizeOfNarrowerType)
        New.Notes.push_back({Sizeof->At, "the size is taken here"});
      New.NeedsOutsideCaller = Rule == &SizeRules::padded && !B.Room;
      if (Rule == &SizeRules::scaledTwice)
        New.Notes.push_back(
            {E.bytes().Trail->At,
             "a count of bytes is taken for one of elements here"});
      addOrigin(B.Pointer, ("the " + B.Role).str(), New.Notes);
      addCallers(E.In, New.Notes);
      return isFeasible(Make, E.Where) ? Result(New) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// An operand that a branch has chosen has a room of its own in each case.
static Result checkCases(const Event &E, Context &Facts, unsigned Splits) {
  if (Result Found = SizeRules(E, Facts).check(); Found || Splits == 0)
    return Found;
  std::optional<AddressChoice> Choice;
  for (Value Pointer : E.pointers())
    if (!Choice && Pointer && !Pointer.root())
      Choice = choiceIn(Facts.Make, Pointer.Number);
  // What was merely forgotten admits neither case.
  if (!Choice || !all_of(symbolsOf(Choice->Test), [&](const Term *Leaf) {
        return isInput(Leaf, Facts.Seen);
      }))
    return std::nullopt;
  for (bool Holds : {true, false}) {
    Event Case = E;
    Case.Where = extend(Facts.Make, E.Where, Choice->Test, Holds);
    Prover Known(Facts.Make, Case.Where, Choice->Test);
    auto Narrow = [&](Value &V) {
      bool WasChoice = V.isAddress() && !V.root();
      V.Number = V ? Known.resolve(V.Number) : nullptr;
      if (WasChoice && V.root())
        V.Trail = V.root()->Address.Trail;
    };
    CopyCall Copy = E.Copied ? *E.Copied : CopyCall();
    for (Value *Part :
         {&Case.Address, &Case.Operand, &Copy.To, &Copy.From, &Copy.Size})
      Narrow(*Part);
    Case.Copied = E.Copied ? &Copy : nullptr;
    if (Result Found = checkCases(Case, Facts, Splits - 1))
      return Found;
  }
  return std::nullopt;
}

Result checkMemcpySize(const Event &E, Context &Facts) {
  constexpr unsigned MaxSplits = 3;
  Value Size = E.bytes();
  if (!Size || Size.Number->equals(0) || E.IsDirect || E.On != Side::Host)
    return std::nullopt;
  return checkCases(E, Facts, MaxSplits);
}

} // namespace cuplumb::analysis
