// Calls that allocate, fill and release memory.

#include "cuplumb/Engine/Library.h"

using namespace llvm;

namespace cuplumb::analysis {

/// A pitch keeps rows fit for any access, of which the widest has 32 bytes.
constexpr unsigned PitchZeros = 5;

Value Library::allocate(MemorySpace Space, unsigned Alignment, Value Size,
                        Content Initially, const Type *Element, const Site *At,
                        bool MayBeNull) {
  if (Space == MemorySpace::Pageable && Run.On != Side::Host)
    Space = Run.On == Side::Device ? MemorySpace::Device : MemorySpace::Unknown;
  ++Run.Impurities;
  Object *O = Mem.create({.Is = Object::Allocation,
                          .Space = Space,
                          .Initially = Initially,
                          .IsNew = true,
                          .MayBeNull = MayBeNull,
                          .At = At,
                          .Ty = Element});
  return Mem.place(
      O, Alignment,
      {.Is = Step::Allocated, .At = At, .Ty = Element, .Size = Size.Number});
}

void Library::writeThrough(Value Out, Value V, const Site *At) {
  if (!Out)
    return;
  Run.emit({.Is = Event::Write, .IsDirect = true, .Address = Out}, At);
  if (const Step *Place = Out.place(); Place && V.root() && !V.root()->KnownAs)
    V.root()->KnownAs = Place->Named;
  Run.store(Out, V.isAddress() ? &ir::VoidPointer : &ir::SizeType, V, At);
}

/// A pool's handle points into the space that the pool hands out.
Value Library::createPool(const Call &C) {
  enum { KindOffset = 0, LocationOffset = 8, IsPinned = 1, IsOnDevice = 1 };
  auto Has = [&](int64_t Offset, int64_t Wanted) {
    return Mem.load({Make.add(Run.numberOf(C[1]), Offset)}, &ir::IntType, C.At)
        .Number->equals(Wanted);
  };
  bool IsDevices = Has(KindOffset, IsPinned) && Has(LocationOffset, IsOnDevice);
  writeThrough(C[0],
               allocate(IsDevices ? MemorySpace::Device : MemorySpace::Unknown,
                        1, {}, Content::Unknown, nullptr, C.At),
               C.At);
  return unknownResult(C);
}

Value Library::perform(const model::Allocate &M, Call &C) {
  MemorySpace Space = M.Space;
  if (M.Pool != model::None && C.Arguments.size() == 4)
    Space = C[M.Pool].root() ? C[M.Pool].root()->Space : MemorySpace::Unknown;
  Value Size = C[M.Size];
  if (Size && C[M.Count])
    Size.Number = Make.multiply(Size.Number, C[M.Count].Number);
  bool HasOut = size_t(M.Out) < C.Arguments.size();
  const ir::Argument *Out = HasOut ? C.Arguments[M.Out].Source : nullptr;
  const Type *Pointer = HasOut ? (Out ? Out->Written : nullptr) : C.Result;
  unsigned Alignment = M.Alignment ? M.Alignment : 16;
  if (Value Asked = C[M.AlignmentArg])
    Alignment =
        std::max(Alignment, 1U << std::min<unsigned>(Asked.Number->Zeros, 12));
  static constexpr Content Contents[] = {Content::Nothing, Content::Zeros,
                                         Content::Unknown};
  Value Address =
      allocate(Space, Alignment, Size, Contents[M.Holds],
               is(Pointer, Type::Pointer) ? Pointer->Element : nullptr, C.At);
  if (!HasOut)
    return Address;

  writeThrough(C[M.Out], Address, C.At);
  if (Value Pitch = C[M.Pitch]) {
    if (M.Pitch == M.Out)
      Pitch = {Make.add(Pitch.Number, 8)};
    writeThrough(
        Pitch,
        Mem.withStep({Mem.fresh(PitchZeros)}, {.Is = Step::Pitch, .At = C.At}),
        C.At);
  }
  return unknownResult(C);
}

Value Library::perform(const model::Release &M, Call &C) {
  Run.emit({.Is = Event::Release,
            .Expects = M.Space,
            .Address = C[0],
            .Operation = nameOf(C)},
           C.At);
  return unknownResult(C);
}

Value Library::perform(const model::Fill &M, Call &C) {
  if (size_t(M.Value) >= C.Arguments.size())
    return Caller.callUnseen(C);
  Value Size = C[M.Size];
  // cudaMemset3D takes a cudaPitchedPtr.
  Value Target = loadField(C[0], C.Arguments[0].Ty, "ptr", C.At);
  if (!Target)
    Target = unwrap(C.Arguments[0], C.At);
  if (!Target)
    return Caller.callUnseen(C);
  if (M.Width > 1) {
    Run.require(Event::Escape, Target, M.Width, nameOf(C), C.At);
    Run.require(Event::Length, {C[M.Pitch].Number}, M.Width, nameOf(C), C.At);
    Size = {Size ? Make.scale(Size.Number, M.Width) : nullptr};
  }
  const ir::Argument *Filler = C.Arguments[M.Value].Source;
  bool IsZero = Filler && Filler->Holds == Content::Zeros;
  Run.emit({.Is = Event::Fill,
            .IsDirect = M.Direct,
            .Leaves = IsZero ? Content::Zeros : Content::Constant,
            .Expects = M.OnDevice ? MemorySpace::Device : MemorySpace::Unknown,
            .Address = Target,
            .Operand = Size,
            .Operation = nameOf(C)},
           C.At);
  Mem.forget(Target, Size ? Size.Number->constant() : std::nullopt);
  if (const Step *Place = Target.place();
      IsZero && Size && Place && Place->Start == Target.Number &&
      Place->Size == Size.Number && Place->Is <= Step::Member)
    Mem.zero(Target, Place->Ty);
  return C.Result->Is == Type::Pointer ? Target : unknownResult(C);
}

Value Library::perform(const model::Dereference &M, Call &C) {
  for (auto [Position, Is] :
       {std::pair(M.Read, Event::Read), std::pair(M.Written, Event::Write)})
    if (C[Position] && C.Arguments[Position].Ty->Is == Type::Pointer)
      Run.emit({.Is = Is, .IsDirect = true, .Address = C[Position]}, C.At);
  return Caller.callUnseen(C, /*OnlyReads=*/M.Written == model::None);
}

/// The cudaMemoryType that the runtime gives for an address.
const Term *Library::memoryTypeOf(const Term *Address) {
  if (std::optional<AddressChoice> Choice = choiceIn(Make, Address))
    return Make.select(Choice->Test, memoryTypeOf(Choice->Then),
                       memoryTypeOf(Choice->Else));
  const Object *Root = Address->Root;
  switch (Root ? Root->Space : MemorySpace::Unknown) {
  case MemorySpace::Pageable:
  case MemorySpace::Stack:
    return Make.constant(Root->IsRegistered);
  case MemorySpace::Pinned:
  case MemorySpace::Registered:
    return Make.constant(1);
  case MemorySpace::Device:
  case MemorySpace::Symbol:
    return Make.constant(2);
  case MemorySpace::Managed:
    return Make.constant(3);
  default:
    return Make.symbol({.IsQuery = true,
                        .Inputs = Make.keepAll(ArrayRef(Address)),
                        .In = Mem.InLoop});
  }
}

Value Library::perform(const model::Register &, Call &C) {
  Run.emit({.Is = Event::Register, .Address = C[0]}, C.At);
  return unknownResult(C);
}

Value Library::perform(const model::Translate &M, Call &C) {
  Value Address = C[1];
  if (!Address)
    return Caller.callUnseen(C);
  if (M.FromSymbol)
    Run.emit(
        {.Is = Event::SymbolUse, .Address = Address, .Operation = nameOf(C)},
        C.At);
  const Object *Root = Address.root();
  if (M.FromSymbol && (!Root || Root->Space != MemorySpace::Symbol))
    Address =
        allocate(MemorySpace::Device, 1, {}, Content::Unknown, nullptr, C.At);
  else
    Address = Mem.withStep(Address, {.Is = Step::Mapped, .At = C.At});
  writeThrough(C[0], Address, C.At);
  return unknownResult(C);
}

} // namespace cuplumb::analysis
