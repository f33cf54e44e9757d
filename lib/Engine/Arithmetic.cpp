// Arithmetic, comparison and conversion. A cast of a pointer changes no
// address; it is kept in the trail, and counts where the pointer is used.

#include "cuplumb/Engine/Execution.h"

using namespace llvm;
using cuplumb::ir::Operator;

namespace cuplumb::analysis {

/// Beyond this shift, bits that 32-bit arithmetic drops could reach the low
/// ones.
constexpr int64_t MaxExactShift = 19;
constexpr unsigned MaxChoicesToWrap = 3;

const Term *Execution::convert(const Term *T, const Type *To) {
  if (To->Is == Type::Boolean)
    return Make.truth(T);
  unsigned Width = To->Is == Type::Integer ? 8 * To->Size : 64;
  if (Width == 0 || Width >= 64 || T->IsBoolean)
    return T;
  int64_t Mask = maskTrailingOnes<uint64_t>(Width);
  if (T->constant())
    return Make.constant(To->IsSigned ? SignExtend64(T->Value, Width)
                                      : T->Value & Mask);
  if (Width >= 32)
    return T;
  int64_t Bias = To->IsSigned ? (Mask + 1) / 2 : 0;
  return Make.add(
      Make.bitwise(Term::And, Make.add(T, Bias), Make.constant(Mask)), -Bias);
}

Value Execution::retype(Value Pointer, const Type *From, const Type *To,
                        const Site *At) {
  if (!Pointer || Pointer.Number->equals(0) || is(To, Type::Callable))
    return Pointer;
  if (isVoidOrUnknown(From))
    From = nullptr;
  if (Mem.In->Of->Vectorizes && alignmentOf(To) > alignmentOf(From))
    require(To->IsConst ? Event::Read : Event::Write, Pointer, To->Alignment,
            Mem.In->Of->Name, At);
  return Mem.withStep(Pointer, {.Is = Step::Cast,
                                .Widens = alignmentOf(To) > alignmentOf(From) &&
                                          !Mem.In->isLibrary(),
                                .At = At,
                                .Ty = To,
                                .From = From});
}

const Term *Execution::integerOperation(Operator Op, const Term *L,
                                        const Term *R, const Type *Ty) {
  using enum Operator;
  bool IsUnsigned = !Ty->IsSigned;
  // Terms are signed, so they misread the upper half of `unsigned long`.
  bool IsHuge = IsUnsigned && (L->constant().value_or(0) < 0 ||
                               R->constant().value_or(0) < 0);
  bool AreConstant = L->constant() && R->constant();
  uint64_t A = L->Value, B = R->Value;
  if (Ty->Size == 4 && !AreConstant &&
      (Op == Add || Op == Multiply || Op == And))
    for (const Term **Side : {&L, &R})
      if ((*Side)->constant())
        *Side = Make.constant(int32_t((*Side)->Value));
  bool ByPowerOfTwo = IsUnsigned && R->constant() && isPowerOf2_64(B);
  // What terms cannot express is at least the same for the same operands.
  auto Opaque = [&] {
    return pureResult(ir::hashOf(uint64_t(Op)), {L, R}, &ir::SizeType, nullptr)
        .Number;
  };

  switch (Op) {
  case Add:
    return Make.add(L, R);
  case Subtract:
    return Make.subtract(L, R);
  case Multiply:
    return Make.multiply(L, R);
  case Divide:
    if (IsHuge)
      return AreConstant && B ? Make.constant(A / B) : Opaque();
    return ByPowerOfTwo ? Make.shiftRight(L, Make.constant(R->Zeros))
                        : Make.divide(L, R);
  case Remainder:
    if (ByPowerOfTwo)
      return Make.bitwise(Term::And, L, Make.constant(B - 1));
    if (IsHuge)
      return AreConstant && B ? Make.constant(A % B) : Opaque();
    return Make.remainder(L, R);
  case ShiftLeft:
    return Make.shiftLeft(L, R);
  case ShiftRight:
    if (AreConstant && IsUnsigned)
      return Make.constant(A >> (B & 63));
    return R->constant() > MaxExactShift && !AreConstant
               ? Opaque()
               : Make.shiftRight(L, R);
  case And:
    return Make.bitwise(Term::And, L, R);
  case Or:
    return Make.bitwise(Term::Or, L, R);
  case Xor:
    return Make.bitwise(Term::Xor, L, R);
  case Equal:
    return Make.equal(L, R);
  case NotEqual:
    return Make.isZero(Make.equal(L, R));
  case Less:
    if (AreConstant)
      return Make.constant(IsUnsigned ? A < B : L->Value < R->Value);
    if (IsHuge ||
        std::abs(L->Value / 2) + std::abs(R->Value / 2) > INT64_MAX / 4)
      return Make.truth(Opaque());
    return Make.less(L, R);
  case Greater:
    return integerOperation(Less, R, L, Ty);
  case LessOrEqual:
    return Make.isZero(integerOperation(Less, R, L, Ty));
  case GreaterOrEqual:
    return Make.isZero(integerOperation(Less, L, R, Ty));
  }
  llvm_unreachable("unknown operator");
}

Value Execution::offsetBy(Value Pointer, const Term *Index, const Type *Element,
                          const Site *At) {
  if (Index->equals(0))
    return Pointer;
  int64_t Size = isVoidOrUnknown(Element) ? 1 : Element->Size;
  const Term *Bytes = Size ? Make.scale(Index, Size) : Mem.fresh();
  Pointer.Number = Make.add(numberOf(Pointer), Bytes);
  if (Mem.In->isLibrary())
    return Pointer;
  return Mem.withStep(
      Pointer, {.Is = Step::Offset, .At = At, .Ty = Element, .Size = Bytes});
}

/// Wraps what is constant, also in the arms of a choice.
static const Term *wrapConstants(Execution &Run, const Term *T, const Type *Ty,
                                 unsigned Depth) {
  if (T->constant())
    return Run.convert(T, Ty);
  if (!T->HasSelect || Ty->Size != 4 || !Depth || T->addends().size() != 1)
    return T;
  auto [Atom, Factor] = T->addends()[0];
  if (Atom->Is != Term::Select)
    return T;
  bool Wraps = false;
  auto Arm = [&, Choice = Atom, Scale = Factor](unsigned Which) {
    const Term *Exact = Run.Make.add(
        Run.Make.scale(Choice->Operands[Which], Scale), T->constantPart());
    const Term *Wrapped = wrapConstants(Run, Exact, Ty, Depth - 1);
    Wraps |= Wrapped != Exact;
    return Wrapped;
  };
  const Term *Then = Arm(1), *Else = Arm(2);
  return Wraps ? Run.Make.select(Atom->Operands[0], Then, Else) : T;
}

Value Execution::arithmetic(Operator Op, Value Left, const Type *LeftType,
                            Value Right, const Type *RightType, const Type *Ty,
                            const Site *At) {
  using enum Operator;
  if (!LeftType->isTracked() || !RightType->isTracked())
    return unknown(Ty, At);
  if (Op == Add && RightType->Is == Type::Pointer) {
    std::swap(Left, Right);
    std::swap(LeftType, RightType);
  }
  const Term *L = numberOf(Left), *R = numberOf(Right);
  if (LeftType->Is == Type::Pointer && (Op == Add || Op == Subtract)) {
    const Type *Element = LeftType->Element;
    if (RightType->Is != Type::Pointer) {
      Value Moved =
          offsetBy(Left, Op == Add ? R : Make.scale(R, -1), Element, At);
      return Right.countsBytes() && isSame(Right.Trail->Ty, Element) &&
                     !R->equals(0)
                 ? Mem.withStep(Moved,
                                {.Is = Step::Rescaled, .At = At, .Ty = Element})
                 : Moved;
    }
    return {Make.divide(Make.subtract(L, R),
                        Make.constant(std::max<int64_t>(sizeOf(Element), 1)))};
  }

  const Term *Result = integerOperation(Op, L, R, LeftType);
  if (Op >= Equal)
    return {Result};
  Result = wrapConstants(*this, Result, Ty, MaxChoicesToWrap);
  // An address keeps its trail, and so does a size that rests on a sizeof.
  if (Result->IsAddress)
    return {Result, L->IsAddress ? Left.Trail : Right.Trail};
  if (L->IsAddress || R->IsAddress || (Op == Divide && Right.Trail))
    return {Result};
  if ((Op == Divide || Op == ShiftRight) && Left.countsBytes())
    return Mem.withStep({Result, Left.Trail}, {.Is = Step::Divided});
  if (Op == Multiply && Left.countsBytes() && Right.countsBytes())
    return Mem.withStep(
        {Result, Right.Trail},
        {.Is = Step::Rescaled, .At = At, .Ty = Right.Trail->Ty});
  if (Op == Multiply && !Left.Trail && !Right.Trail && On != Side::Device &&
      (L->constant() || R->constant()))
    return Mem.withStep(
        {Result},
        {.Is = Step::Scaled, .At = At, .Size = R->constant() ? R : L});
  bool PreferRight =
      !Left.Trail || (Right.Trail && Right.Trail->Is == Step::Sizeof &&
                      Left.Trail->Is != Step::Rescaled);
  return {Result, PreferRight ? Right.Trail : Left.Trail};
}

} // namespace cuplumb::analysis
