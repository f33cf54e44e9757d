// Intrinsics, atomics and the ways of stating alignment.

#include "cuplumb/Engine/Library.h"
#include <numeric>

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned MatrixStrideBytes = 16;

Value Library::perform(const model::AssumeAligned &, Call &C) {
  int64_t Bytes = C.Callee->ResultAlignment;
  return Run.assumeAligned(C[0],
                           Bytes ? Make.constant(Bytes) : Run.numberOf(C[1]),
                           C[2] ? C[2].Number : Make.constant(0), C.At);
}

Value Library::perform(const model::Access &M, Call &C) {
  if (!C[M.Address] || C.Arguments[M.Address].Ty->Is != Type::Pointer)
    return Caller.callUnseen(C);
  Value Address = C[M.Address];
  const Type *Ty = C.Arguments[M.Address].Ty->Element;
  Event::Kind Is = M.Writes ? Event::Write : Event::Read;
  if (M.Alignment) {
    // PTX asks for the size of a thread's fragment, which for 8-bit matrices is
    // less than the guide's figure. NVIDIA's own samples rely on that.
    const Type *Fragment = C.Arguments[M.Address == 0].Ty->nonReference();
    Run.require(
        Is, Address,
        std::clamp<int64_t>(Fragment->Size, MatrixStrideBytes, M.Alignment),
        nameOf(C), C.At);
    if (Value Stride = C[M.Stride]) {
      const ir::Argument *Source = C.Arguments[M.Stride].Source;
      Run.require(
          Is,
          Run.offsetBy(Address, Stride.Number, Ty, Source ? Source->At : C.At),
          MatrixStrideBytes, nameOf(C), C.At);
    }
    return {};
  }
  if (M.Writes && C.Result->Is != Type::Void)
    Run.noteAccess(Event::Read, Run.pointee(Address, Ty), Ty, C.At);
  Run.noteAccess(Is, Run.pointee(Address, Ty), Ty, C.At);
  if (M.Writes && Ty->isTracked()) {
    Mem.forget(Address, Ty->Size);
    Run.noteUnknownStore(Address, Ty);
  }
  if (C.Slot)
    Mem.copy(C.Slot, Address, C.Result, C.At);
  if (M.Writes)
    return unknownResult(C);
  return C.Slot ? C.Slot : Mem.load(Address, Ty, C.At);
}

Value Library::fetchAdd(Value Address, const Argument &Amount, const Type *Ty,
                        const Site *At) {
  LValue Counter = Run.pointee(Address, Ty);
  Value Old = Run.read(Counter, Ty, At);
  // Other threads add their share first. A probe takes its thread to be alone,
  // so that a lock-free allocator reads like a plain one.
  if (Run.For != Purpose::Probe)
    Old.Number = Make.add(
        Old.Number,
        Make.symbol({.Zeros = std::min<unsigned>(Amount.V.Number->Zeros, 30),
                     .Varies = true,
                     .In = Mem.InLoop}));
  Run.write(
      Counter, Ty,
      Run.arithmetic(ir::Operator::Add, Old, Ty, Amount.V, Amount.Ty, Ty, At),
      At);
  return Old;
}

Value Library::perform(const model::Atomic &M, Call &C) {
  using model::Atomic;
  ArrayRef<Argument> Operands = C.Arguments;
  bool IsMethod = bool(C.This.V), IsProbe = Run.For == Purpose::Probe;
  if (IsMethod ? !IsProbe
               : Operands.empty() || Operands[0].Ty->Is != Type::Pointer)
    return Caller.callUnseen(C);
  Value Address = IsMethod ? C.This.V : Operands.consume_front().V;
  size_t Needed = M.Is == Atomic::Load ? 0 : M.Is == Atomic::FetchAdd ? 1 : 2;
  bool IsFollowed =
      Address && C.Result->isTracked() && Operands.size() >= Needed &&
      all_of(Operands.take_front(Needed),
             [](const Argument &A) { return A.V && A.Ty->isTracked(); }) &&
      (IsProbe || M.Is == Atomic::FetchAdd);
  if (!IsFollowed)
    return IsMethod ? Caller.callUnseen(C)
                    : perform(model::Access{.Writes = true}, C);
  if (M.Is == Atomic::Load)
    return Mem.load(Address, C.Result, C.At);
  if (M.Is == Atomic::FetchAdd)
    return fetchAdd(Address, Operands[0], C.Result, C.At);
  const Type *Ty = Operands[1].Ty;
  Run.write(Run.pointee(Address, Ty), Ty, Operands[1].V, C.At);
  return M.Is == Atomic::CompareAndSwap ? Operands[0].V : Run.constant(1);
}

Value Library::perform(const model::AsyncCopy &M, Call &C) {
  std::optional<int64_t> Width =
      C[M.Width] ? C[M.Width].Number->constant() : std::nullopt;
  SmallVector<Value, 2> Pointers;
  Value Length;
  unsigned Layouts = 0;
  int64_t ElementSize = 0;
  for (const Argument &A : C.Arguments) {
    if (unsigned Promised = A.Ty->nonReference()->PromisedAlignment) {
      Width = Promised;
      Length = Mem.load(A.V, &ir::SizeType, C.At);
    }
    Layouts += !Pointers.empty() && (A.Ty->nonReference()->PromisedAlignment ||
                                     A.Ty->nonReference()->Is == Type::Integer);
    if (A.Ty->Is == Type::Pointer) {
      Pointers.push_back(A.V);
      ElementSize = A.Ty->Element->Size;
    }
  }
  if (!Width || Pointers.size() < 2)
    return Caller.callUnseen(C);
  // With a layout for each side, these count elements.
  if (Length && Layouts == 2)
    Length.Number = Make.scale(Length.Number, ElementSize);
  Run.require(Event::Write, Pointers[0], *Width, nameOf(C), C.At);
  Run.require(Event::Read, Pointers[1], *Width, nameOf(C), C.At);
  Run.require(Event::Length, {Length.Number}, *Width, nameOf(C), C.At);
  Mem.forget(Pointers[0]);
  return unknownResult(C);
}

Value Library::perform(const model::EncodeTensorMap &M, Call &C) {
  enum : model::Arg { DataType = 1, Rank, Address, Strides = 5 };
  enum { NoInterleave = 0, Interleave32 = 2, MaxRank = 5 };
  auto Known = [&](model::Arg Position) {
    return Run.numberOf(C[Position])->constant();
  };
  auto Require = [&](model::Arg Array, int64_t Index, int64_t Unit,
                     unsigned Multiple) {
    const Type *Ty = C.Arguments[Array].Ty->Element;
    Value Entry =
        Mem.load({Make.add(C[Array].Number, Index * Ty->Size)}, Ty, C.At);
    Run.require(Event::Length, {Make.scale(Entry.Number, Unit)}, Multiple,
                nameOf(C), C.At);
  };
  unsigned Alignment = Known(M.Interleave) == Interleave32 ? 32 : 16;
  Run.require(Event::Escape, C[Address], Alignment, nameOf(C), C.At);
  for (int64_t Axis = 1;
       C[Strides] && Axis < std::min<int64_t>(Known(Rank).value_or(0), MaxRank);
       ++Axis)
    Require(Strides, Axis - 1, 1, Alignment);
  if (C[M.Box] && Known(M.Interleave) == NoInterleave)
    Require(M.Box, 0,
            model::tensorMapElementBytes(Known(DataType).value_or(-1)), 16);
  return Caller.callUnseen(C);
}

Value Library::alignUp(Value V, const Term *Alignment, bool Up) {
  const Term *Moved = Up ? Make.sum(-1, {{Run.numberOf(V), 1}, {Alignment, 1}})
                         : Run.numberOf(V);
  return {Make.bitwise(Term::And, Moved, Make.scale(Alignment, -1)), V.Trail};
}

/// The greatest common divisor, if that is a small power of two; else null.
static const Term *commonDivisor(Terms &Make, const Term *A, const Term *B) {
  if (A->constant() && B->constant())
    return Make.constant(
        std::gcd(AbsoluteValue(A->Value), AbsoluteValue(B->Value)));
  if (A->Is == Term::Select) {
    const Term *Then = commonDivisor(Make, A->Operands[1], B),
               *Else = commonDivisor(Make, A->Operands[2], B);
    if (Then && Else)
      return Make.select(A->Operands[0], Then, Else);
  }
  if (B->constant())
    std::swap(A, B);
  if (!A->constant() || !isPowerOf2_64(A->Value) || A->Value > 256)
    return nullptr;
  const Term *Divisor = Make.constant(1);
  for (int64_t Width = 2; Width <= A->Value; Width *= 2)
    Divisor = Make.select(
        Make.isZero(Make.bitwise(Term::And, B, Make.constant(Width - 1))),
        Make.constant(Width), Divisor);
  return Divisor;
}

Value Library::perform(model::Simple M, Call &C) {
  using enum model::Simple;
  bool AreNumbers = C.Arguments.size() == 2 && C[0] && C[1] &&
                    C.Result->isTracked() && C.Result->Is != Type::Reference;
  switch (M) {
  case Identity:
    // std::move is also the name of an algorithm.
    return C.Arguments.size() == 3 ? Caller.callUnseen(C) : C[0];
  case Unwrap:
    return C.Arguments.empty() ? Value() : unwrap(C.Arguments[0], C.At);
  case Assume:
    Run.assume(Run.numberOf(C[0]));
    return {};
  case Stop:
    Run.stop();
    return {};
  case Minimum:
  case Maximum:
    if (!AreNumbers)
      break;
    return Mem.choose(Make.less(C[0].Number, C[1].Number), C[M == Maximum],
                      C[M == Minimum]);
  case CommonDivisor:
    if (const Term *Divisor =
            AreNumbers ? commonDivisor(Make, C[0].Number, C[1].Number)
                       : nullptr)
      return {Divisor};
    return Caller.callUnseen(C);
  case WarpSize:
    return Run.constant(ThreadsInAWarp);
  case LaneIndex:
    return {Run.laneIndex()};
  case AlignUp:
  case AlignDown:
    if (!AreNumbers)
      break;
    return alignUp(C[0], C[1].Number, M == AlignUp);
  case IsAligned:
    if (!AreNumbers)
      break;
    Run.noteInteger(C[0]);
    return {Make.isZero(
        Make.bitwise(Term::And, C[0].Number, Make.add(C[1].Number, -1)))};
  case AlignInPlace: {
    Value Aligned = alignUp(Mem.load(C[2], &ir::VoidPointer, C.At),
                            Run.numberOf(C[0]), true);
    Run.store(C[2], &ir::VoidPointer, Aligned, C.At);
    Mem.forget(C[3], ir::SizeType.Size);
    return Aligned;
  }
  case Characters: {
    Value Text = unknownResult(C);
    if (Text.root() && Run.On == Side::Host)
      Text.root()->Space = MemorySpace::Pageable;
    return Text;
  }
  case QuerySpace:
    // The type is the first member. The call succeeds for any pointer.
    Mem.forget(C[0]);
    Mem.store(C[0], &ir::IntType, {memoryTypeOf(Run.numberOf(C[1]))});
    return Run.constant(0);
  case QueryPointer: {
    const Term *Asked = Run.numberOf(C.Arguments.back().V);
    Symbol Answer{.IsQuery = true,
                  .Inputs = Make.keepAll(ArrayRef(Asked)),
                  .In = Mem.InLoop};
    Caller.callUnseen(C);
    if (const Step *Place = C[0].place(); Place && is(Place->Ty, Type::Integer))
      Mem.store(C[0], Place->Ty, {Make.symbol(Answer)});
    return {Make.symbol(Answer)};
  }
  case Read:
    return Caller.callUnseen(C, /*OnlyReads=*/true);
  case Synchronize:
    Run.synchronize();
    break;
  case CreatePool:
    return createPool(C);
  case BeginCapture:
  case EndCapture:
    Mem.storeAt(captureFlag(), 0, &ir::IntType,
                Run.constant(M == BeginCapture));
    return Caller.callUnseen(C);
  case Ignore:
    break;
  }
  ++Run.Impurities;
  return unknownResult(C);
}

} // namespace cuplumb::analysis
