// Expressions that give a value.

#include "Lowering.h"
#include "clang/Basic/Stack.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

const Node *Lowering::value(const Expr *E) {
  E = unwrapped(E);
  if (E->getType().isNull())
    return nullptr;
  const Node *Result = nullptr;
  runWithSufficientStackSpace([] {},
                              [&] {
                                Result = E->isGLValue() ? addressOf(place(E))
                                         : isAggregate(E->getType())
                                             ? temporary(E->getType(), E)
                                             : scalar(E);
                              });
  return Result;
}

const Node *Lowering::operand(const Expr *E) {
  const Node *Result = value(E);
  const ir::Type *Ty = Module.plainType(E->getType());
  if (Result && Result->Ty->Is == Ty->Is && Result->Ty->Size == Ty->Size &&
      Result->Ty->IsSigned == Ty->IsSigned &&
      ir::sizeOf(Result->Ty->Element) == ir::sizeOf(Ty->Element))
    return Result;
  return make({.Is = Result ? Op::Sequence : Op::Unknown, .Ty = Ty}, {Result});
}

const Node *Lowering::effects(const Expr *E) {
  E = unwrapped(E);
  // Its result is a glvalue in C++, which nobody needs here.
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isAssignmentOp() && !isAggregate(E->getType()))
      return lowerUpdate(E, unobservedPlace(Binary->getLHS()));
    if (Binary->isCommaOp()) {
      const Node *Left = effects(Binary->getLHS());
      return sequence({Left, effects(Binary->getRHS())});
    }
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->isIncrementDecrementOp())
    return lowerUpdate(E, unobservedPlace(Unary->getSubExpr()));
  return isa<DeclRefExpr>(E) ? nullptr : value(E);
}

const Node *Lowering::test(const Expr *E) {
  const Node *Result = operand(E);
  if (Result->Ty->Is == ir::Type::Boolean)
    return Result;
  return make({.Is = Op::Convert, .Ty = Module.plainType(Context.BoolTy)},
              {Result});
}

/// The constant that Clang computes for \p E, or null.
const Node *Lowering::folded(const Expr *E) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || !E->getType()->isIntegralOrEnumerationType() ||
      !E->EvaluateAsInt(Result, Context))
    return nullptr;
  return constant(Result.Val.getInt(), E->getType());
}

const Node *Lowering::lowerSizeof(const UnaryExprOrTypeTraitExpr *E) {
  Made.UsesAlignof |= E->getKind() != UETT_SizeOf;
  const Node *Bytes = folded(E);
  if (!Bytes)
    return unknown(E->getType());
  if (E->getKind() != UETT_SizeOf || IsForDevice)
    return Bytes;
  return make({.Is = Op::SizeOf,
               .Number = Bytes->Number,
               .Ty = Bytes->Ty,
               .Other = Module.type(E->getTypeOfArgument()),
               .At = siteOf(E)});
}

int64_t Lowering::offsetOfBase(const CastExpr *E) {
  bool IsDown = E->getCastKind() == CK_BaseToDerived;
  QualType Class = IsDown ? E->getType() : E->getSubExpr()->getType();
  if (Class->isPointerType())
    Class = Class->getPointeeType();
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Base : E->path()) {
    Offset += Module.offsetOfBase(Class, Base->getType());
    Class = Base->getType();
  }
  return IsDown ? -Offset : Offset;
}

const Node *Lowering::lowerLoad(const CastExpr *E) {
  const Expr *Source = E->getSubExpr();
  // A constant is read without a trip through memory, unless the host is to
  // learn that it came from a sizeof.
  const auto *Name = dyn_cast<DeclRefExpr>(Source->IgnoreParens());
  const auto *Named = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Named && Name->isNonOdrUse() == NOUR_Constant &&
      (IsForDevice || Named->isStaticDataMember() || Module.isLibrary(Named) ||
       (Named->hasLocalStorage() && !Places.contains(Named)) ||
       !isTracked(E->getType())))
    if (const Node *Value = folded(E); Value || !isTracked(E->getType()))
      return Value;
  const Node *From = place(Source);
  bool IsOwn = From->Is == Op::Variable && From->Ty->Is != ir::Type::Void;
  return make({.Is = Op::Load,
               .Number = Source->getType().isVolatileQualified() ||
                         Source->refersToBitField(),
               .Ty = E->getType()->isPointerType()
                         ? Module.type(E->getType())
                         : Module.plainType(E->getType()),
               .At = IsOwn && IsForDevice ? nullptr : siteOf(Source)},
              {From});
}

const Node *Lowering::lowerCast(const CastExpr *E) {
  const Expr *Operand = E->getSubExpr();
  QualType From = Operand->getType(), To = E->getType();
  auto Retype = [&](Op Is, const ir::Type *Pointee) {
    return make(
        {.Is = Is, .Ty = Module.type(To), .Other = Pointee, .At = siteOf(E)},
        {value(Operand)});
  };
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    return lowerLoad(E);
  case CK_ToVoid:
    return sequence({effects(Operand)});
  case CK_ArrayToPointerDecay:
    return addressOf(place(Operand), Module.plainType(To));
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
    return value(Operand);
  case CK_NullToPointer:
    return constant(0, Module.plainType(To));
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return make({.Is = Op::Rebase,
                 .Number = offsetOfBase(E),
                 .Ty = Module.plainType(To)},
                {value(Operand)});
  case CK_BitCast:
    if (From->isPointerType() && To->isPointerType())
      return Retype(Op::Retype, Module.type(From->getPointeeType()));
    break;
  case CK_IntegralToPointer:
    return Retype(Op::Retype, nullptr);
  case CK_PointerToIntegral:
    return Retype(Op::ToInteger, Module.type(From->getPointeeType()));
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return make({.Is = Op::Convert, .Ty = Module.plainType(To)},
                {operand(Operand)});
  case CK_FloatingToIntegral:
    return make({.Is = Op::Unknown, .Number = 1, .Ty = Module.plainType(To)},
                {value(Operand)});
  case CK_LValueToRValueBitCast:
    return load(objectAt(value(Operand)), Module.type(To), siteOf(E));
  default:
    break;
  }
  return unknown(To, {value(Operand)}, E);
}

static std::optional<Operator> operatorOf(BinaryOperatorKind Kind) {
  using enum Operator;
  static constexpr std::pair<BinaryOperatorKind, Operator> Table[] = {
      {BO_Add, Add},          {BO_Sub, Subtract},  {BO_Mul, Multiply},
      {BO_Div, Divide},       {BO_Rem, Remainder}, {BO_Shl, ShiftLeft},
      {BO_Shr, ShiftRight},   {BO_And, And},       {BO_Or, Or},
      {BO_Xor, Xor},          {BO_EQ, Equal},      {BO_NE, NotEqual},
      {BO_LT, Less},          {BO_GT, Greater},    {BO_LE, LessOrEqual},
      {BO_GE, GreaterOrEqual}};
  for (auto [Written, Lowered] : Table)
    if (Written == Kind)
      return Lowered;
  return std::nullopt;
}

const Node *Lowering::lowerUpdate(const Expr *E, const Node *Target) {
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  const auto *Unary = dyn_cast<UnaryOperator>(E);
  const Expr *Changed = Binary ? Binary->getLHS() : Unary->getSubExpr();
  bool IsOwn = Target->Is == Op::Variable && Target->Ty->Is != ir::Type::Void;
  if (IsOwn && IsForDevice && !isTracked(Changed->getType()))
    return Binary ? unknown(E->getType(), {value(Binary->getRHS())}) : nullptr;
  if (IsOwn)
    Assigned.push_back(Target);

  Node Change{.Is = Op::Assign,
              .Ty = Module.plainType(Changed->getType()),
              .At = siteOf(Changed)};
  const Node *Right =
      Binary ? operand(Binary->getRHS()) : constant(1, &IntType);
  const auto *Compound = dyn_cast<CompoundAssignOperator>(E);
  if (Changed->refersToBitField()) {
    Change.Number = 1;
  } else if (Binary && !Compound) {
    Change.Holds = IsForDevice ? Content::Data : contentOf(Binary->getRHS());
  } else {
    Change.Is = Op::Update;
    Change.Number = Unary && Unary->isPostfix();
    Change.Other = Compound
                       ? Module.plainType(Compound->getComputationLHSType())
                       : Change.Ty;
    Change.Computes =
        Compound ? *operatorOf(BinaryOperator::getOpForCompoundAssignment(
                       Compound->getOpcode()))
        : Unary->isIncrementOp() ? Operator::Add
                                 : Operator::Subtract;
  }
  const Node *Result = make(Change, {Target, Right});
  SourceLocation Name = Changed->getExprLoc();
  return isObserved(Name, Changed->getType()) ? observe(Result, Name) : Result;
}

const Node *Lowering::lowerUnary(const UnaryOperator *E) {
  const Expr *Operand = E->getSubExpr();
  if (E->isIncrementDecrementOp())
    return lowerUpdate(E, unobservedPlace(Operand));
  if (E->getType()->isMemberPointerType()) {
    const auto *Method =
        dyn_cast_or_null<CXXMethodDecl>(Operand->getReferencedDeclOfCallee());
    return Method && !Method->isVirtual()
               ? make({.Is = Op::FunctionAddress,
                       .Ty = Module.plainType(E->getType()),
                       .Callee = Module.function(Method)})
               : unknown(E->getType());
  }
  auto Binary = [&](Operator Computes, int64_t Left) {
    const Node *Right = operand(Operand);
    return make({.Is = Op::Binary,
                 .Computes = Computes,
                 .Ty = Module.plainType(E->getType())},
                {constant(Left, Right->Ty), Right});
  };
  bool IsNumber = isTracked(Operand->getType());
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Plus:
  case UO_Deref:
  case UO_Extension:
    return value(Operand);
  case UO_LNot:
    return IsNumber ? Binary(Operator::Equal, 0)
                    : unknown(E->getType(), {value(Operand)});
  case UO_Minus:
  case UO_Not:
    if (IsNumber)
      return Binary(Operator::Subtract, E->getOpcode() == UO_Not ? -1 : 0);
    [[fallthrough]];
  default:
    return unknown(E->getType(), {value(Operand)});
  }
}

const Node *Lowering::lowerBinary(const BinaryOperator *E) {
  const Expr *LHS = E->getLHS(), *RHS = E->getRHS();
  const ir::Type *Ty = Module.plainType(E->getType());
  if (E->isAssignmentOp())
    return lowerUpdate(E, unobservedPlace(LHS));
  if (E->isCommaOp()) {
    const Node *Left = effects(LHS);
    return sequence({Left}, value(RHS));
  }
  if (E->isLogicalOp()) {
    bool IsAnd = E->getOpcode() == BO_LAnd;
    const Node *Left = test(LHS),
               *Right = endingIfFatal([&] { return test(RHS); }),
               *Settled = constant(!IsAnd, Ty);
    return make({.Is = Op::Choice, .Ty = Ty, .At = siteAt(LHS->getExprLoc())},
                {Left, IsAnd ? Right : Settled, IsAnd ? Settled : Right});
  }
  std::optional<Operator> Computes = operatorOf(E->getOpcode());
  if (!Computes || !isTracked(LHS->getType()) || !isTracked(RHS->getType()))
    return unknown(E->getType(), {value(LHS), value(RHS)});
  bool LeavesStep = E->getType()->isPointerType() ||
                    (Computes == Operator::Multiply && !IsForDevice);
  return make({.Is = Op::Binary,
               .Computes = *Computes,
               .Ty = Ty,
               .At = LeavesStep ? siteAt(E->getExprLoc()) : nullptr},
              {operand(LHS), operand(RHS)});
}

const Node *
Lowering::lowerChoice(const AbstractConditionalOperator *E,
                      llvm::function_ref<const Node *(const Expr *)> Arm) {
  Nodes Before;
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(E)) {
    const Expr *Common = Elvis->getCommon();
    const Node *Held =
        objectAt(Common->isGLValue() ? value(Common)
                                     : temporary(Common->getType(), Common));
    Held = bind(Held, Before);
    Places[Elvis->getOpaqueValue()] = Held;
  }
  return sequence(
      Before, make({.Is = Op::Choice,
                    .Ty = E->isGLValue() ? &VoidPointer
                                         : Module.plainType(E->getType()),
                    .At = siteAt(E->getCond()->getExprLoc())},
                   {test(E->getCond()),
                    endingIfFatal([&] { return Arm(E->getTrueExpr()); }),
                    endingIfFatal([&] { return Arm(E->getFalseExpr()); })}));
}

const Node *Lowering::scalar(const Expr *E) {
  QualType Type = E->getType();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return lowerCast(Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return lowerBinary(Binary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return lowerCall(Call);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return lowerChoice(Choice, [&](const Expr *Arm) { return value(Arm); });

  switch (E->getStmtClass()) {
  case Stmt::IntegerLiteralClass:
    return constant(llvm::APSInt(cast<IntegerLiteral>(E)->getValue(),
                                 Type->isUnsignedIntegerType()),
                    Type);
  case Stmt::FloatingLiteralClass:
  case Stmt::CXXPseudoDestructorExprClass:
    return nullptr;
  case Stmt::ConstantExprClass:
    return constant(cast<ConstantExpr>(E)->getResultAsAPSInt(), Type);
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return isTracked(Type) ? constant(0, Module.plainType(Type)) : nullptr;
  case Stmt::UnaryOperatorClass:
    return lowerUnary(cast<UnaryOperator>(E));
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return lowerSizeof(cast<UnaryExprOrTypeTraitExpr>(E));
  case Stmt::CXXThisExprClass:
    return This;
  case Stmt::CXXNewExprClass:
    return lowerNew(cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass:
    return lowerDelete(cast<CXXDeleteExpr>(E));
  case Stmt::CXXThrowExprClass: {
    const Expr *Thrown = cast<CXXThrowExpr>(E)->getSubExpr();
    return make({.Is = Op::Throw}, {Thrown ? value(Thrown) : nullptr});
  }
  case Stmt::StmtExprClass: {
    // Its value may be one of its variables, so they live on.
    const CompoundStmt *Block = cast<StmtExpr>(E)->getSubStmt();
    ArrayRef<Stmt *> Statements(Block->body_begin(), Block->body_end());
    const auto *Last = dyn_cast_or_null<Expr>(Block->body_back());
    size_t Depth = Cleanups.size();
    Nodes Before;
    lowerBlock(Statements.drop_back(Last != nullptr), Before);
    const Node *Result = sequence(Before, Last ? value(Last) : nullptr);
    Cleanups.resize(Depth);
    return Result;
  }
  case Stmt::OpaqueValueExprClass:
    return load(place(E), Module.plainType(Type));
  case Stmt::InitListExprClass:
    if (const auto *List = cast<InitListExpr>(E); isTracked(Type))
      return List->getNumInits() ? value(List->getInit(0))
                                 : constant(0, Module.plainType(Type));
    break;
  case Stmt::DeclRefExprClass:
    if (isa<FunctionDecl>(cast<DeclRefExpr>(E)->getDecl()))
      return addressOf(place(E));
    [[fallthrough]];
  default:
    if (const Node *Value = folded(E))
      return Value;
  }
  return lowerOpaque(E);
}

} // namespace cuplumb::frontend
