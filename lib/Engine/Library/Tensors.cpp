// Calls on PyTorch's tensors. A property that is not stored is unknown, and
// stays the same however often it is asked for.

#include "cuplumb/Engine/Library.h"
#include "cuplumb/Engine/Tensor.h"
#include "cuplumb/Symbolic/Prover.h"

using namespace llvm;
using cuplumb::ir::TensorHandle;
using cuplumb::model::TensorCall;
using cuplumb::model::TensorPart;

namespace cuplumb::analysis {

using enum TensorProperty;

/// The caching allocator gives 512 in practice, and cudaMalloc promises this.
constexpr unsigned StorageAlignment = 256, HostStorageAlignment = 64;
constexpr int64_t MaxRank = 6;
/// The values of c10::DeviceType.
enum { CPU, CUDA };

namespace {

class TensorModel {
public:
  TensorModel(Evaluator &Caller, const Call &C)
      : Caller(Caller), Run(Caller.Run), Mem(Run.Mem), Make(Run.Make), C(C),
        Self(C.This.V ? C.This.V : C[0]),
        Rest(ArrayRef(C.Arguments).drop_front(!C.This.V)) {}

  Value perform(TensorCall M);

private:
  Value stateOf(Value Tensor) { return Mem.load(Tensor, &TensorHandle, C.At); }
  Value cell(Value State, int64_t Offset) {
    return {Make.add(State.Number, Offset)};
  }
  Value get(TensorProperty Property, std::optional<Promise> Promised = {}) {
    return Mem.load(cell(stateOf(Self), offsetOf(Property)), typeOf(Property),
                    C.At, Promised);
  }
  void set(Value State, TensorProperty Property, Value V) {
    Mem.store(cell(State, offsetOf(Property)), typeOf(Property), V);
  }
  Value newPart(const Type *Pointer);
  /// Makes the result a new tensor, which shares these with the given one.
  Value derive(std::initializer_list<TensorProperty> Kept);

  Value data(const Type *Element);
  Value entry(TensorProperty Array, const Term *Dimension);
  void fillAccessor();
  Value deviceInOptions();
  void setShape(Value State, const Argument &Shape);
  void create(TensorCall M);
  void assign();

  Evaluator &Caller;
  Execution &Run;
  Memory &Mem;
  Terms &Make;
  const Call &C;
  Value Self;
  ArrayRef<Argument> Rest;
};

} // namespace

static bool isTensor(const Type *Ty) {
  ArrayRef<ir::Leaf> Leaves = Ty->nonReference()->leaves();
  return !Leaves.empty() && Leaves[0].Ty->Is == Type::Pointer &&
         Leaves[0].Ty->Element->Part == TensorPart::State;
}

static bool isDefault(const Argument &A) {
  return A.Source && A.Source->IsDefault;
}

Value TensorModel::newPart(const Type *Pointer) {
  return Library(Caller).allocate(MemorySpace::Unknown, 8, {}, Content::Data,
                                  Pointer->Element, C.At);
}

Value TensorModel::derive(std::initializer_list<TensorProperty> Kept) {
  Value State = newPart(&TensorHandle);
  for (TensorProperty Property : Kept)
    set(State, Property, get(Property));
  Mem.store(C.Slot, &TensorHandle, State);
  return State;
}

/// PyTorch tests the type of the elements, so they are aligned for it.
Value TensorModel::data(const Type *Element) {
  unsigned Alignment = alignmentOf(Element);
  Value Pointer = get(Data, Promise{.Zeros = Log2_32(Alignment)});
  if (Object *Root = Pointer.root();
      Root && Root->Space == MemorySpace::Unknown && Root->Residences.empty()) {
    // A tensor on the CPU may be page-locked, and then kernels can use it.
    const Term *OnCuda =
                   Make.equal(get(DeviceType).Number, Make.constant(CUDA)),
               *OnCpu = Make.isZero(get(DeviceType).Number);
    Root->Residences = Make.keepAll<Residence>(
        {{MemorySpace::Device, OnCuda},
         {MemorySpace::Pinned, OnCpu},
         {MemorySpace::Unknown,
          Make.select(OnCuda, Make.constant(0), Make.isZero(OnCpu))}});
  }
  if (isVoidOrUnknown(Element))
    return Pointer;
  Run.assumeAligned(
      Pointer,
      Make.constant(Pointer.Number->Zeros < Log2_32(Alignment) ? Alignment : 1),
      Make.constant(0), nullptr);
  return Mem.withStep(
      Pointer,
      {.Is = Step::Cast, .At = C.At, .Callee = C.Callee, .Ty = Element});
}

Value TensorModel::entry(TensorProperty Array, const Term *Dimension) {
  // Where the rank is known, both ways of counting name one entry.
  if (Dimension->constant().value_or(0) < 0) {
    const Term *Dimensions = get(Rank).Number;
    Prover Known(Make, Mem.Now.Where, Dimensions);
    for (int64_t Each = 1; Each <= MaxRank && Dimension->Value < 0; ++Each)
      if (Known.decide(Make.equal(Dimensions, Make.constant(Each))) == true)
        Dimension = Make.add(Dimension, Each);
  }
  const Type *Entry = typeOf(Array)->Element;
  return Mem.load(
      {Make.add(get(Array).Number, Make.scale(Dimension, Entry->Size))}, Entry,
      C.At);
}

/// It holds the elements, and the sizes and strides or else pointers to them.
void TensorModel::fillAccessor() {
  ArrayRef<ir::Leaf> Leaves = C.Result->leaves();
  Mem.forget(C.Slot, C.Result->Size);
  if (Leaves.empty() || Leaves[0].Ty->Is != Type::Pointer)
    return;
  Mem.store(C.Slot, Leaves[0].Ty, data(Leaves[0].Ty->Element));
  size_t Dimensions = C.Result->Inside->IsPartial ? 0 : Leaves.size() / 2;
  for (auto [Index, L] : enumerate(Leaves.slice(1, 2 * Dimensions))) {
    TensorProperty Array = Index < Dimensions ? Sizes : Strides;
    Mem.store(cell(C.Slot, L.Offset), L.Ty,
              L.Ty->Is == Type::Pointer
                  ? get(Array)
                  : entry(Array, Make.constant(int64_t(Index % Dimensions))));
  }
}

/// Options begin with the type of the device, which is the CPU by default.
Value TensorModel::deviceInOptions() {
  for (const Argument &A : C.Arguments)
    if (A.Ty->nonReference()->Part == TensorPart::Options)
      return Mem.load(A.V, typeOf(DeviceType), C.At);
  return {};
}

void TensorModel::setShape(Value State, const Argument &Shape) {
  ArrayRef<ir::Leaf> Leaves = Shape.Ty->nonReference()->leaves();
  if (!Shape.V || Leaves.size() != 2 || Leaves[0].Ty->Is != Type::Pointer ||
      Leaves[0].Ty->Element->Is != Type::Integer)
    return;
  Value List = Mem.load(Shape.V, Leaves[0].Ty, C.At),
        Length = Mem.load(cell(Shape.V, Leaves[1].Offset), Leaves[1].Ty, C.At);
  set(State, Rank, Length);
  if (List.root() && List.root()->is(TensorPart::Size))
    return set(State, Sizes, List);
  if (!Length.Number->constant() || Length.Number->Value > MaxRank)
    return;
  Value OwnSizes = newPart(typeOf(Sizes)),
        OwnStrides = newPart(typeOf(Strides));
  const Type *Entry = typeOf(Sizes)->Element;
  const Term *Product = Make.constant(1);
  for (int64_t Offset = Length.Number->Value * Entry->Size;
       (Offset -= Entry->Size) >= 0;) {
    Value Size = Mem.load(cell(List, Offset), Entry, C.At);
    Mem.store(cell(OwnSizes, Offset), Entry, Size);
    Mem.store(cell(OwnStrides, Offset), Entry, {Product});
    Product = Make.multiply(Product, Size.Number);
  }
  set(State, Sizes, OwnSizes);
  set(State, Count, {Product});
  // A format or strides among the other arguments would change them.
  if (all_of(C.Arguments, [&](const Argument &A) {
        return &A == &Shape || isDefault(A) ||
               A.Ty->nonReference()->Part == TensorPart::Options;
      }))
    set(State, Strides, OwnStrides);
}

void TensorModel::create(TensorCall M) {
  Value State =
      M == TensorCall::NewLike ? derive({Sizes, Rank, Count}) : derive({});
  Value Device = deviceInOptions();
  if (M == TensorCall::New)
    setShape(State, C.Arguments[0]);
  else if (M == TensorCall::NewBeside && !Rest.empty())
    setShape(State, Rest[0]);
  if (M != TensorCall::New) {
    bool IsAlike =
        all_of(Rest.drop_front(M == TensorCall::NewBeside && !Rest.empty()),
               isDefault);
    if (IsAlike)
      set(State, ElementSize, get(ElementSize));
    // Options that name no device leave the tensor's.
    Device = IsAlike                                 ? get(DeviceType)
             : Device && Device.Number->equals(CUDA) ? Device
                                                     : Value();
  }
  set(State, DeviceType, Device);
  bool OnCpu = Device && Device.Number->equals(CPU);
  MemorySpace Space = OnCpu ? MemorySpace::Pageable
                      : Device && Device.Number->equals(CUDA)
                          ? MemorySpace::Device
                          : MemorySpace::Unknown;
  set(State, Data,
      Library(Caller).allocate(
          Space, OnCpu ? HostStorageAlignment : StorageAlignment, {},
          Content::Unknown, typeOf(Data)->Element, C.At));
}

void TensorModel::assign() {
  if (C.Arguments.empty())
    Mem.store(Self, &TensorHandle, Run.constant(0));
  else if (isTensor(C.Arguments.back().Ty) && C.Arguments.back().V)
    Mem.store(Self, &TensorHandle, stateOf(C.Arguments.back().V));
  else
    Mem.forget(Self, TensorHandle.Size);
}

Value TensorModel::perform(TensorCall M) {
  auto FirstNumber = [&] {
    return Rest.empty() || Rest[0].Ty->Is != Type::Integer ? nullptr
                                                           : Rest[0].V.Number;
  };
  // Several of the names have overloads of another meaning.
  if (M >= TensorCall::Contiguous && M < TensorCall::Change &&
      !(C.Slot && isTensor(C.Result)))
    return Caller.callUnseen(C);
  switch (M) {
  case TensorCall::Assign:
    assign();
    return Self;
  case TensorCall::Data:
    return C.Result->Is == Type::Pointer ? data(C.Result->Element)
                                         : Caller.callUnseen(C);
  case TensorCall::Accessor:
    fillAccessor();
    break;
  case TensorCall::Size:
  case TensorCall::Stride:
    return FirstNumber()
               ? entry(M == TensorCall::Size ? Sizes : Strides, FirstNumber())
               : Caller.callUnseen(C);
  case TensorCall::Sizes:
  case TensorCall::Strides: {
    TensorProperty Array = M == TensorCall::Sizes ? Sizes : Strides;
    Mem.store(C.Slot, typeOf(Array), get(Array));
    Mem.store(cell(C.Slot, typeOf(Array)->Size), typeOf(Rank), get(Rank));
    break;
  }
  case TensorCall::Rank:
    return get(Rank);
  case TensorCall::Count:
    return get(Count);
  case TensorCall::ElementSize:
    return get(ElementSize);
  case TensorCall::ScalarType:
    return get(ScalarType);
  case TensorCall::StorageOffset:
    // A test of it stands for a test of the address.
    return {
        Make.symbol({.Hides = Make.keepAll<const Term *>({get(Data).Number}),
                     .In = Mem.InLoop})};
  case TensorCall::IsDefined:
    return {Make.truth(stateOf(Self).Number)};
  case TensorCall::IsContiguous:
    return get(IsContiguous);
  case TensorCall::IsCuda:
  case TensorCall::IsCpu:
    return {Make.equal(get(DeviceType).Number,
                       Make.constant(M == TensorCall::IsCuda ? CUDA : CPU))};
  case TensorCall::Device:
  case TensorCall::Pin:
    if (!C.Slot)
      return Caller.callUnseen(C);
    Mem.forget(C.Slot, C.Result->Size);
    if (M == TensorCall::Device)
      Mem.store(C.Slot, typeOf(DeviceType), get(DeviceType));
    break;
  case TensorCall::Contiguous:
    set(derive({Data, Sizes, Rank, Count, ElementSize, ScalarType, DeviceType}),
        IsContiguous, Run.constant(1));
    break;
  case TensorCall::Reshape:
    derive({Data, DeviceType});
    break;
  case TensorCall::Slice: {
    Value Start = get(Data);
    set(derive({ElementSize, ScalarType, DeviceType}), Data,
        {Make.add(Start.Number, Mem.fresh(0, Loss::UnseenCall)), Start.Trail});
    break;
  }
  case TensorCall::ToCuda:
  case TensorCall::ToCpu:
    set(derive({Sizes, Rank, Count, ElementSize, ScalarType}), DeviceType,
        Run.constant(M == TensorCall::ToCuda ? CUDA : CPU));
    break;
  case TensorCall::FromBlob:
    set(derive({}), Data, C[0]);
    break;
  case TensorCall::New:
  case TensorCall::NewLike:
  case TensorCall::NewBeside:
    create(M);
    break;
  case TensorCall::Change:
    Caller.callUnseen(C);
    Mem.forget(Self, TensorHandle.Size);
    return Self;
  }
  return C.Slot;
}

Value Library::perform(TensorCall M, Call &C) {
  if (!C.This.V && !C[0])
    return Caller.callUnseen(C);
  ++Run.Impurities;
  return TensorModel(Caller, C).perform(M);
}

} // namespace cuplumb::analysis
