// Arithmetic, comparison and assignment.

#include "cuplumb/Analysis/Interpreter/Interpreter.h"

using namespace clang;

namespace cuplumb::analysis {

/// Beyond this shift, bits that 32-bit arithmetic drops could reach the low
/// ones.
constexpr int64_t MaxExactShift = 19;

const Term *Interpreter::convert(const Term *T, QualType To) {
  if (To->isBooleanType())
    return Make.truth(T);
  unsigned Width = To->isIntegralOrEnumerationType() ? 8 * Code.sizeOf(To) : 64;
  if (Width == 0 || Width >= 64 || T->IsBoolean)
    return T;
  bool IsSigned = To->isSignedIntegerOrEnumerationType();
  int64_t Mask = llvm::maskTrailingOnes<uint64_t>(Width);
  if (T->constant())
    return Make.constant(IsSigned ? llvm::SignExtend64(T->Value, Width)
                                  : T->Value & Mask);
  if (Width >= 32)
    return T;
  int64_t Bias = IsSigned ? (Mask + 1) / 2 : 0;
  return Make.add(
      Make.bitwise(Term::And, Make.add(T, Bias), Make.constant(Mask)), -Bias);
}

const Term *Interpreter::integerOperation(BinaryOperatorKind Op, const Term *L,
                                          const Term *R, QualType Type) {
  bool IsUnsigned = !Type->isSignedIntegerOrEnumerationType();
  int64_t Size = Code.sizeOf(Type);
  // Terms are signed, so they misread the upper half of `unsigned long`.
  bool IsHuge = IsUnsigned && (L->constant().value_or(0) < 0 ||
                               R->constant().value_or(0) < 0);
  bool AreConstant = L->constant() && R->constant();
  uint64_t A = L->Value, B = R->Value;
  if (Size == 4 && !AreConstant &&
      (Op == BO_Add || Op == BO_Mul || Op == BO_And))
    for (const Term **Side : {&L, &R})
      if ((*Side)->constant())
        *Side = Make.constant(int32_t((*Side)->Value));
  bool ByPowerOfTwo = IsUnsigned && R->constant() && llvm::isPowerOf2_64(B);

  switch (Op) {
  case BO_Add:
    return Make.add(L, R);
  case BO_Sub:
    return Make.subtract(L, R);
  case BO_Mul:
    return Make.multiply(L, R);
  case BO_Div:
    if (IsHuge)
      return AreConstant && B ? Make.constant(A / B) : Mem.fresh();
    return ByPowerOfTwo ? Make.shiftRight(L, Make.constant(R->Zeros))
                        : Make.divide(L, R);
  case BO_Rem:
    if (ByPowerOfTwo)
      return Make.bitwise(Term::And, L, Make.constant(B - 1));
    if (IsHuge)
      return AreConstant && B ? Make.constant(A % B) : Mem.fresh();
    return Make.remainder(L, R);
  case BO_Shl:
    return Make.shiftLeft(L, R);
  case BO_Shr:
    if (AreConstant && IsUnsigned)
      return Make.constant(A >> (B & 63));
    return R->constant() > MaxExactShift && !AreConstant
               ? Mem.fresh()
               : Make.shiftRight(L, R);
  case BO_And:
    return Make.bitwise(Term::And, L, R);
  case BO_Or:
    return Make.bitwise(Term::Or, L, R);
  case BO_Xor:
    return Make.bitwise(Term::Xor, L, R);
  case BO_EQ:
    return Make.equal(L, R);
  case BO_NE:
    return Make.isZero(Make.equal(L, R));
  case BO_LT:
    if (AreConstant)
      return Make.constant(IsUnsigned ? A < B : L->Value < R->Value);
    if (IsHuge ||
        std::abs(L->Value / 2) + std::abs(R->Value / 2) > INT64_MAX / 4)
      return Make.truth(Mem.fresh());
    return Make.less(L, R);
  case BO_GT:
    return integerOperation(BO_LT, R, L, Type);
  case BO_LE:
    return Make.isZero(integerOperation(BO_LT, R, L, Type));
  case BO_GE:
    return Make.isZero(integerOperation(BO_LT, L, R, Type));
  default:
    return Mem.fresh();
  }
}

Value Interpreter::offsetBy(Value Pointer, const Term *Index, QualType Element,
                            const Expr *Site) {
  if (Index->equals(0))
    return Pointer;
  int64_t Size = Element->isVoidType() ? 1 : Code.sizeOf(Element);
  const Term *Bytes = Size ? Make.scale(Index, Size) : Mem.fresh();
  Pointer.Number = Make.add(numberOf(Pointer), Bytes);
  if (Mem.In->IsLibrary)
    return Pointer;
  return Mem.withStep(
      Pointer,
      {.Is = Step::Offset, .Expression = Site, .Type = Element, .Size = Bytes});
}

Value Interpreter::arithmetic(BinaryOperatorKind Op, Argument Left,
                              Argument Right, QualType Type, const Expr *Site) {
  if (!isTracked(Left.Type) || !isTracked(Right.Type))
    return unknown(Type, Site);
  if (Op == BO_Add && Right.Type->isPointerType())
    std::swap(Left, Right);
  const Term *L = numberOf(Left.V), *R = numberOf(Right.V);
  if (Left.Type->isPointerType() && BinaryOperator::isAdditiveOp(Op)) {
    QualType Element = Left.Type->getPointeeType();
    if (!Right.Type->isPointerType())
      return offsetBy(Left.V, Op == BO_Add ? R : Make.scale(R, -1), Element,
                      Site);
    return {Make.divide(Make.subtract(L, R), Make.constant(std::max<int64_t>(
                                                 Code.sizeOf(Element), 1)))};
  }
  const Term *Result = integerOperation(Op, L, R, Left.Type);
  if (BinaryOperator::isComparisonOp(Op))
    return {Result};
  if (Result->constant())
    Result = convert(Result, Type);

  // An address keeps its trail, and so does a size that rests on a sizeof.
  if (Result->IsAddress)
    return {Result, L->IsAddress ? Left.V.Trail : Right.V.Trail};
  if (L->IsAddress || R->IsAddress || Op == BO_Div)
    return {Result, Op == BO_Div && !Right.V.Trail && !L->IsAddress
                        ? Left.V.Trail
                        : nullptr};
  if (Op == BO_Mul && !Left.V.Trail && !Right.V.Trail && On != Side::Device &&
      (L->constant() || R->constant()))
    return Mem.withStep({Result}, {.Is = Step::Scaled,
                                   .Expression = Site,
                                   .Size = R->constant() ? R : L});
  bool PreferRight =
      !Left.V.Trail || (Right.V.Trail && Right.V.Trail->Is == Step::Sizeof);
  return {Result, PreferRight ? Right.V.Trail : Left.V.Trail};
}

Interpreter::LValue Interpreter::assign(const BinaryOperator *E,
                                        Value *Result) {
  QualType Type = E->getLHS()->getType();
  if (isAggregate(Type)) {
    LValue From{evaluate(E->getRHS())}, To = locate(E->getLHS());
    copyAggregate(To, From, Type, E);
    return To;
  }
  Value V = evaluate(E->getRHS());
  LValue Target = locate(E->getLHS());
  Content Leaves = On == Side::Host ? contentOf(E->getRHS()) : Content::Data;
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
    V = arithmetic(
        BinaryOperator::getOpForCompoundAssignment(E->getOpcode()),
        {read(Target, Type, E->getLHS()), Compound->getComputationLHSType()},
        {V, E->getRHS()->getType()}, Compound->getComputationResultType(), E);
    if (V && isTracked(Type))
      V.Number = convert(V.Number, Type);
    Leaves = Content::Data;
  }
  if (!E->getLHS()->refersToBitField())
    write(Target, Type, V, E->getLHS(), Leaves);
  else
    noteAccess(Event::Write, Target, Type, E->getLHS());
  if (Result)
    *Result = V;
  return Target;
}

Interpreter::LValue Interpreter::increment(const UnaryOperator *E,
                                           Value *Result) {
  const Expr *Operand = E->getSubExpr();
  QualType Type = Operand->getType();
  LValue Target = locate(Operand);
  Value Old = read(Target, Type, Operand);
  Value New = arithmetic(E->isIncrementOp() ? BO_Add : BO_Sub, {Old, Type},
                         {constant(1), Code.Context.IntTy}, Type, E);
  if (!Operand->refersToBitField())
    write(Target, Type, New, Operand);
  if (Result)
    *Result = E->isPostfix() ? Old : New;
  return Target;
}

Value Interpreter::evaluateUnary(const UnaryOperator *E) {
  Value V;
  if (E->isIncrementDecrementOp()) {
    increment(E, &V);
    return V;
  }
  if (E->getType()->isMemberPointerType())
    return {};
  V = evaluate(E->getSubExpr());
  if (E->getOpcode() == UO_AddrOf || E->getOpcode() == UO_Plus ||
      E->getOpcode() == UO_Deref)
    return V;
  if (!V)
    return unknown(E->getType(), E);
  const Term *Result = nullptr;
  if (E->getOpcode() == UO_LNot)
    Result = Make.isZero(V.Number);
  else if (E->getOpcode() == UO_Minus || E->getOpcode() == UO_Not)
    Result = Make.sum(E->getOpcode() == UO_Not ? -1 : 0, {{V.Number, -1}});
  else
    return unknown(E->getType(), E);
  return {Result->constant() ? convert(Result, E->getType()) : Result};
}

Value Interpreter::evaluateBinary(const BinaryOperator *E) {
  if (E->isAssignmentOp()) {
    Value Result;
    assign(E, &Result);
    return Result;
  }
  if (E->isLogicalOp())
    return evaluateLogical(E);
  if (E->isCommaOp()) {
    discard(E->getLHS());
    return evaluate(E->getRHS());
  }
  Value Left = evaluate(E->getLHS());
  Value Right = evaluate(E->getRHS());
  return arithmetic(E->getOpcode(), {Left, E->getLHS()->getType()},
                    {Right, E->getRHS()->getType()}, E->getType(), E);
}

} // namespace cuplumb::analysis
