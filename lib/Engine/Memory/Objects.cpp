// The making of objects, unknown values and trails.

#include "cuplumb/Engine/Memory.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Dynamic shared memory starts on 16 bytes under both nvcc and Clang.
constexpr unsigned DynamicSharedAlignment = 16;

Object *Memory::create(Object Description) {
  Description.Serial = ++Objects;
  if (Description.Level == 0)
    Description.Slot = Slots++;
  Description.CreatedIn = Description.IsNew ? InLoop : nullptr;
  return Make.keep(Description);
}

Value Memory::withStep(Value V, Step Next) {
  Next.Before = V.Trail;
  if (!Next.In) {
    Next.In = In;
    Next.Where = Next.Is == Step::Cast ? Now.Where : nullptr;
  }
  // void * and integers only pass on what the pointer was before.
  if (Next.Is == Step::Cast && !Next.From)
    if (const Step *Earlier = V.last(Step::Cast);
        Earlier && isVoidOrUnknown(Earlier->Ty))
      Next.From = Earlier->From;
  Step *Kept = Make.keep(Next);
  Kept->Place = Next.Is <= Step::Elements ? Kept : V.place();
  Kept->Widening = Next.Widens ? Kept : V.widening();
  return {V.Number, Kept};
}

Value Memory::withCopyOf(Value V, const Step &Other) {
  return withStep(V, {.Is = Other.Widens ? Step::Cast : Other.Is,
                      .Widens = Other.Widens,
                      .At = Other.At,
                      .Ty = Other.Ty,
                      .From = Other.From});
}

Value Memory::place(Object *O, unsigned Alignment, Step First) {
  First.Start =
      Make.symbol({.Is = Symbol::Address,
                   .Zeros = Log2_32(std::max(Alignment, 1U)),
                   .NonZero = O->Is != Object::Pointee && !O->MayBeNull,
                   .In = O->Is == Object::Allocation ? InLoop : nullptr,
                   .PointsInto = O});
  return O->Address = withStep({First.Start}, First);
}

Value Memory::addressOf(Object *O) {
  if (O->Address)
    return O->Address;
  unsigned Alignment = O->Named ? O->Named->Alignment : alignmentOf(O->Ty);
  if (O->Is == Object::DynamicShared)
    Alignment = std::max(Alignment, DynamicSharedAlignment);
  int64_t Size = sizeOf(O->Ty);
  return place(O, Alignment,
               {.Is = Step::Declared,
                .At = O->At,
                .Named = O->Named,
                .Ty = O->Ty,
                .Size = Size ? Make.constant(Size) : nullptr});
}

Object *Memory::staticVariable(const Decl &D) {
  Object *&O = Statics[Code.keyOf(D)];
  if (O)
    return O;
  O = create(
      {.Is = D.IsDynamicShared ? Object::DynamicShared : Object::Variable,
       .Space = D.Space,
       .Initially = D.IsFixed ? D.Initially : Content::Unknown,
       .IsNew = D.IsFixed || D.Space == MemorySpace::Shared,
       .Named = &D,
       .At = D.At,
       .Ty = D.Ty});
  O->CreatedIn = nullptr;
  if (D.IsExposed)
    O->ExposedSince = 0;
  addressOf(O);
  return O;
}

Value Memory::addressOf(const Function &F) {
  Object *&O = Statics[ir::hashOf(F.Symbol, F.pattern())];
  if (!O) {
    O = create({.Is = Object::Code, .Callee = &F, .At = F.At});
    place(O, 1, {.Is = Step::Declared});
  }
  return O->Address;
}

const Term *Memory::fresh(unsigned Zeros, Loss Why) {
  return Make.symbol({.Zeros = Zeros, .Lost = Why, .In = InLoop});
}

const Loop *Memory::loopOf(ArrayRef<const Term *> Parts) {
  unsigned Last = 0;
  for (const Term *Part : Parts)
    Last = std::max(Last, Part ? Part->LastLoop : 0);
  return Last ? Make.keep(Loop{.Serial = Last}) : nullptr;
}

Value Memory::unknownPointer(const Type *Pointee, const Site *At,
                             Symbol Description) {
  Object *O = create({.Is = Object::Pointee, .At = At, .Ty = Pointee});
  O->IsAmbiguous = AnyVariableIsLost && Description.isLost();
  bool IsInput = Description.Source && Description.Source->IsInitial;
  if (Description.Is == Symbol::Unknown) {
    Description.Is = Symbol::Address;
    if (TrustsInputs || !IsInput)
      Description.Zeros =
          std::max(Description.Zeros, Log2_32(alignmentOf(Pointee)));
  }
  Description.PointsInto = O;
  const Term *Start = Make.symbol(Description);
  return O->Address = withStep(
             {Start},
             {.Is = Step::Received, .At = At, .Ty = Pointee, .Start = Start});
}

Value Memory::unknown(const Type *Ty, const Site *At, Symbol Description) {
  if (!Ty || !Ty->isTracked())
    return {};
  if (Ty->isPointerLike())
    return unknownPointer(Ty->Element, At, Description);
  const Term *Any = Make.symbol(Description);
  return {Ty->Is == Type::Boolean ? Make.truth(Any) : Any};
}

std::optional<Memory::Location> Memory::locate(const Term *Address) {
  if (!Address || !Address->Root)
    return std::nullopt;
  const Term *Start = Address->Root->Address.Number;
  if (Address == Start)
    return Location{Address->Root, Make.constant(0)};
  if (Address->Addends.size() == 1 && Address->Addends[0].Atom == Start)
    return Location{Address->Root, Make.constant(Address->Value)};
  return Location{Address->Root, Make.subtract(Address, Start)};
}

bool Memory::forEachCase(const Term *Address,
                         function_ref<void(Location, const Term *)> Visit) {
  constexpr unsigned MaxChoices = 32;
  if (!Address)
    return false;
  bool IsComplete = true;
  SmallVector<std::pair<const Term *, const Term *>, 2> Work = {
      {Address, Make.constant(1)}};
  for (unsigned Choices = 0; !Work.empty(); ++Choices) {
    auto [Candidate, Test] = Work.pop_back_val();
    std::optional<AddressChoice> Choice = choiceIn(Make, Candidate);
    if (!Choice)
      Choice = choiceOfMembers(Candidate);
    if (!Choice) {
      std::optional<Location> At = locate(Candidate);
      IsComplete &= At.has_value();
      if (At)
        Visit(*At, Test);
      continue;
    }
    if (Choices >= MaxChoices) {
      for (Object *Root : rootsOf(Candidate))
        Visit({Root, fresh(0, Loss::Indexing)}, Test);
      continue;
    }
    // A pointer that is used is not null.
    std::optional<bool> Taken = lookUp(Now.Where, Choice->Test);
    if (Choice->Then->constant() || Choice->Else->constant())
      Taken = !Choice->Then->constant();
    const Term *Never = Make.constant(0);
    if (Taken != true)
      Work.push_back({Choice->Else,
                      Taken ? Test : Make.select(Choice->Test, Never, Test)});
    if (Taken != false)
      Work.push_back({Choice->Then,
                      Taken ? Test : Make.select(Choice->Test, Test, Never)});
  }
  return IsComplete;
}

std::pair<int64_t, int64_t> Memory::extentOf(Location At, Value Address,
                                             std::optional<int64_t> Size) {
  const Step *Around = Address.place();
  if ((!Size || !At.Offset->constant()) && Around &&
      Around->Is == Step::Member && Around->Size &&
      Around->Start->Root == At.Root) {
    At = *locate(Around->Start);
    Size = Around->Size->Value;
  }
  // No object is this large, and sums of such numbers cannot overflow.
  constexpr int64_t Far = int64_t(1) << 60;
  if (!Size || *Size <= 0 || *Size > Far || !At.Offset->constant() ||
      At.Offset->Value > Far || At.Offset->Value < -Far)
    return {INT64_MIN, INT64_MAX};
  return {At.Offset->Value, At.Offset->Value + *Size};
}

} // namespace cuplumb::analysis
