#include "Copy.h"

using namespace llvm;

namespace cuplumb::analysis {

DataFlow::DataFlow(Context &Facts) : Make(Facts.Make) {
  for (const Event &E : Facts.Seen.Events) {
    HasCopies |= E.Copied && !E.IsDirect;
    if (E.Copied)
      for (Value Pointer : E.pointers())
        bufferOf(Pointer);
  }
  size_t Order = 0;
  for (const Event &E : Facts.Seen.Events) {
    forEachTouch(E, [&](const Object *O, bool Writes) {
      Buffers[O].Touches.push_back({&E, Writes, ++Order});
    });
    if (E.Is == Event::Release && E.Address.root()) {
      Buffer &Released = Buffers[E.Address.root()];
      Released.Releases.push_back(Released.Touches.size());
    }
  }
}

/// The bytes of the member of a variable that \p Pointer points into.
std::optional<DataFlow::Extent> DataFlow::memberOf(Value Pointer) {
  const Object *Root = Pointer.root();
  const Step *Place = Pointer.place();
  if (!Root || Root->Is != Object::Variable || !Place ||
      Place->Is != Step::Member || !Place->Size)
    return std::nullopt;
  std::optional<int64_t> Begin =
      Make.subtract(Place->Start, Root->Address.Number)->constant();
  return Begin ? std::optional(Extent(*Begin, *Begin + Place->Size->Value))
               : std::nullopt;
}

const Object *DataFlow::bufferOf(Value Pointer) {
  std::optional<Extent> Bytes = memberOf(Pointer);
  if (!Bytes)
    return Pointer.root();
  auto &Known = Members[Pointer.root()];
  for (auto [Other, Member] : Known)
    if (Other == Bytes)
      return Member;
  return Known.emplace_back(*Bytes, Make.keep(*Pointer.root())).second;
}

void DataFlow::forEachTouch(const Event &E,
                            function_ref<void(const Object *, bool)> Visit) {
  auto Each = [&](Value Pointer, bool Writes) {
    for (const Object *Root : rootsOf(Pointer.Number)) {
      Visit(Root, Writes);
      auto Parts = Members.find(Root);
      if (Parts == Members.end())
        continue;
      // A copy or fill may run on into the members that follow.
      std::optional<Extent> Touched = memberOf(Pointer);
      if (Value Size = E.bytes(); Touched && Size)
        Touched->second = std::max(
            Touched->second,
            wrappingAdd(Touched->first, Size.Number->constant().value_or(0)));
      for (auto [Bytes, Member] : Parts->second)
        if (!Touched ||
            (Touched->first < Bytes.second && Bytes.first < Touched->second))
          Visit(Member, Writes);
    }
  };
  if (!HasCopies)
    return;
  if (E.Copied) {
    Each(E.Copied->From, false);
    Each(E.Copied->To, true);
  } else if (E.Is <= Event::Escape || E.Is == Event::Fill) {
    Each(E.Address, E.Is != Event::Read);
  }
}

void DataFlow::advance(const Event &E) {
  Content Leaves = E.Is == Event::Escape ? Content::Unknown : E.Leaves;
  if (E.Copied && E.Copied->From.root())
    Leaves = std::min(contentOf(bufferOf(E.Copied->From)), Content::Data);
  if (E.Copied && E.Copied->mayBeRecorded())
    Leaves = Content::Unknown;
  forEachTouch(E, [&](const Object *O, bool Writes) {
    Content Before = contentOf(O);
    Buffer &B = Buffers[O];
    ++B.Past;
    if (!Writes) {
      // What a kernel reads of its own output is still its output.
      B.IsRead |= !E.Launch || !B.LastWrite || B.LastWrite->Launch != E.Launch;
      return;
    }
    const Step *Place = E.Address.place();
    bool CoversAll =
        E.Is == Event::Fill && Place && Place->Is != Step::Member &&
        Place->Start == E.Address.Number && E.Operand &&
        Place->Size == E.Operand.Number && Before != Content::Unknown;
    B.Holds = CoversAll ? Leaves : std::max(Before, Leaves);
    // A pointer that was merely lost from sight has not been written through.
    if (!E.IsLost && (Leaves >= Content::Constant || CoversAll ||
                      Before < Content::Constant)) {
      B.LastWrite = &E;
      B.IsRead = false;
    }
  });
}

void DataFlow::lookAhead(const Event &E, const Object *Root,
                         Operand &Described) {
  const Buffer &B = Buffers[Root];
  // What comes earlier in a loop also comes later.
  const Loop *Outermost = E.InLoop;
  while (Outermost && Outermost->Outer)
    Outermost = Outermost->Outer;
  bool IsTouchedAgain = Outermost && B.Past &&
                        Outermost->encloses(B.Touches[B.Past - 1].At->InLoop);
  Described.IsOnlyReleased =
      !IsTouchedAgain && is_contained(B.Releases, B.Past + 1);
  // Beyond so many copies of a buffer, a read says nothing of this one.
  constexpr unsigned MaxLookAhead = 32;
  unsigned Passed = 0;
  bool IsOverwritten = false;
  for (const Touch &Next : ArrayRef(B.Touches).drop_front(B.Past)) {
    if (Next.At == &E)
      continue;
    // In a loop that the buffer outlives, a later write is also an earlier one.
    bool SharesLoop = false;
    for (const Loop *L = E.InLoop; L && L != Root->CreatedIn; L = L->Outer)
      SharesLoop |= L->encloses(Next.At->InLoop);
    if (SharesLoop && Next.Writes && Next.At->Leaves >= Content::Data)
      Described.IsUnwritten = Described.IsDefaultFilled = false;
    if (!SharesLoop && (IsOverwritten || Described.NextRead ||
                        (Described.IsUsedLater && ++Passed > MaxLookAhead)))
      break;
    if (IsOverwritten || excludeEachOther(E.Where, Next.At->Where))
      continue;
    Described.IsUsedLater |= !Next.Writes || Next.At->Is == Event::Escape;
    IsOverwritten = Next.Writes;
    Described.NextTouchTime = std::min(Described.NextTouchTime, Next.Order);
    if (!Next.Writes && !Described.NextRead &&
        (!Next.At->Copied || Next.At->IsDirect)) {
      Described.NextRead = spotOf(*Next.At).At;
      Described.NextReadTime = Next.Order;
    }
  }
}

Operand DataFlow::describe(const Event &E, Value Pointer) {
  Operand Described{.Pointer = Pointer, .IsUnknown = true};
  const Object *Root = bufferOf(Pointer);
  if (!Root)
    return Described;
  Content Holds = contentOf(Root);
  const Buffer &B = Buffers[Root];
  Described.IsUnwritten = Holds == Content::Nothing;
  Described.IsZeroed = Holds == Content::Zeros;
  Described.IsDefaultFilled = Described.IsZeroed || Holds == Content::Constant;
  Described.IsConstant = Root->isConstant();
  Described.IsUnknown = Holds == Content::Unknown && B.Past == 0;
  Described.HasUnreadData =
      Holds >= Content::Constant && !B.IsRead &&
      (B.LastWrite ? B.LastWrite->Leaves >= Content::Constant &&
                         !excludeEachOther(B.LastWrite->Where, E.Where)
                   : Holds == Content::Data);
  if (B.LastWrite) {
    Described.WrittenByKernel = B.LastWrite->Launch;
    Described.LastWrite =
        B.LastWrite->Launch ? B.LastWrite->Launch->At : spotOf(*B.LastWrite).At;
  }
  return Described;
}

void DataFlow::addCases(const Term *Kind, Path Where, Copy &Described) {
  // `c ? 1 : 0`, which are HostToDevice and HostToHost, is the test itself.
  bool IsSelect = Kind->Is == Term::Select && Kind->Depth < 8;
  if (IsSelect || (Kind->IsBoolean && !Kind->constant())) {
    const Term *Test = IsSelect ? Kind->Operands[0] : Kind;
    for (bool Holds : {true, false})
      if (Path Case = extend(Make, Where, Test, Holds);
          !Prover(Make, Case, Test).isContradictory())
        addCases(IsSelect ? Kind->Operands[Holds ? 1 : 2]
                          : Make.constant(Holds),
                 Case, Described);
    return;
  }
  CopyKind Known =
      Kind->constant() >= 0 && Kind->Value <= int64_t(CopyKind::Default)
          ? CopyKind(Kind->Value)
          : CopyKind::Default;
  const CopyCall &Call = *Described.E.Copied;
  // The symbol and the CUDA array that a call names are on the device.
  auto SpacesOf = [&](Value Pointer, model::Arg Position, Path P) {
    SmallVector<std::pair<MemorySpace, Path>, 1> Spaces;
    if (Position == model::None || Position == Call.Model.Symbol)
      Spaces.push_back(
          {Position == model::None ? MemorySpace::Device : MemorySpace::Symbol,
           P});
    else
      Spaces = spacesOf(Make, Pointer, P);
    if (Spaces.empty())
      Spaces.push_back({MemorySpace::Unknown, P});
    return Spaces;
  };
  for (auto [To, Narrowed] : SpacesOf(Call.To, Call.Model.To, Where))
    for (auto [From, Unused] : SpacesOf(Call.From, Call.Model.From, Narrowed))
      Described.Cases.push_back({Known, To, From});
}

Copy DataFlow::describe(const Event &E) {
  Copy Described{
      E, Make, {}, describe(E, E.Copied->To), describe(E, E.Copied->From)};
  addCases(E.Copied->Kind, E.Where, Described);
  // What comes later matters only to a copy that looks wrong so far.
  if (Described.From.IsUnwritten || Described.From.IsDefaultFilled ||
      any_of(Described.Cases, isContradictory))
    for (Operand *Each : {&Described.To, &Described.From})
      if (const Object *Root = bufferOf(Each->Pointer))
        lookAhead(E, Root, *Each);
  return Described;
}

} // namespace cuplumb::analysis
