// Expressions that designate an object.

#include "Lowering.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

const Node *Lowering::member(const Node *Whole, const FieldDecl *Field,
                             const Expr *At) {
  // An error has left its class without a layout.
  if (Field->getParent()->isInvalidDecl())
    return objectAt(
        unknown(Context.getPointerType(Field->getType()->isReferenceType()
                                           ? Context.VoidPtrTy
                                           : Field->getType()),
                {addressOf(Whole)}));
  const ir::Decl *Named = Module.declaration(Field);
  // Only a packed member is a place to report.
  bool IsPacked = Named->Alignment < Named->Ty->Alignment;
  return make(
      {.Is = Op::Member, .At = IsPacked ? siteOf(At) : nullptr, .Named = Named},
      {Whole});
}

const Node *Lowering::placeOfStatic(const VarDecl *D) {
  const ir::Type *Ty = Module.withLeaves(D->getType());
  bool NeedsValue = (Ty->isTracked() || !Ty->leaves().empty()) &&
                    (Module.hasFixedValue(D) || Module.isSharedConstant(D)) &&
                    (!Initialized ||
                     D->getCanonicalDecl() != Initialized->getCanonicalDecl());
  const Node *Variable =
      make({.Is = Op::Static,
            .Named = Module.declaration(D),
            .Callee = NeedsValue ? Module.initializerOf(D) : nullptr});
  if (Ty->Is == ir::Type::Reference)
    return dereference(load(Variable, Ty), D->getType().getNonReferenceType());
  return Variable;
}

const Node *Lowering::placeOfName(const DeclRefExpr *E) {
  const ValueDecl *D = E->getDecl();
  if (const Node *Known = Places.lookup(D))
    return Known;
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return objectAt(make({.Is = Op::FunctionAddress,
                          .Ty = &VoidPointer,
                          .Callee = Module.function(F)}));
  if (const auto *Part = dyn_cast<BindingDecl>(D); Part && Part->getBinding())
    return place(Part->getBinding());
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (Variable &&
      (!Variable->hasLocalStorage() || Variable->hasAttr<CUDASharedAttr>()))
    return placeOfStatic(Variable);
  // A lambda names the constants of its function without capturing them.
  if (Variable && !isa<ParmVarDecl>(Variable) && Module.hasFixedValue(Variable))
    return objectAt(temporary(Variable->getType(), Variable->getInit()));
  return objectAt(unknown(Context.getPointerType(E->getType())));
}

const Node *Lowering::placeOfElement(const ArraySubscriptExpr *E) {
  const Expr *Base = E->getBase();
  const auto *Decay = dyn_cast<ImplicitCastExpr>(Base);
  if (Decay && Decay->getCastKind() == CK_ArrayToPointerDecay)
    Base = Decay->getSubExpr();
  const Site *At = siteAt(E->getExprLoc());
  if (!Base->getType()->isPointerType())
    return make(
        {.Is = Op::Element, .Ty = Module.plainType(E->getType()), .At = At},
        {place(Base), value(E->getIdx())});
  return dereference(
      make(
          {.Is = Op::Binary, .Ty = Module.plainType(Base->getType()), .At = At},
          {operand(Base), operand(E->getIdx())}),
      E->getType());
}

const Node *Lowering::placeOfCast(const CastExpr *E) {
  const Expr *Operand = E->getSubExpr();
  const Node *Whole = place(Operand);
  switch (E->getCastKind()) {
  case CK_LValueBitCast:
    return dereference(
        make({.Is = Op::Retype,
              .Ty = Module.type(Context.getPointerType(E->getType())),
              .Other = Module.type(Operand->getType()),
              .At = siteOf(E)},
             {addressOf(Whole)}),
        E->getType());
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return make({.Is = Op::Base, .Number = offsetOfBase(E)}, {Whole});
  default:
    return Whole;
  }
}

const Node *Lowering::place(const Expr *E) {
  return observed(unobservedPlace(E), unwrapped(E));
}

const Node *Lowering::unobservedPlace(const Expr *E) {
  E = unwrapped(E);
  QualType Type = E->getType();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return placeOfName(Name);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E)) {
    if (const Node *Known = Places.lookup(Opaque))
      return Known;
    if (Opaque->getSourceExpr())
      return place(Opaque->getSourceExpr());
    return objectAt(unknown(Context.VoidPtrTy));
  }
  if (E->isPRValue())
    return objectAt(Type->isVoidType() ? value(E) : temporary(Type, E));

  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const Expr *Base = Member->getBase();
    if (const auto *Static = dyn_cast<VarDecl>(Member->getMemberDecl()))
      return placeOfStatic(Static);
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl())) {
      const Node *Part = member(
          Member->isArrow()
              ? dereference(value(Base), Base->getType()->getPointeeType())
              : place(Base),
          Field, E);
      if (!Field->getType()->isReferenceType())
        return Part;
      return dereference(load(Part, Module.type(Field->getType()), siteOf(E)),
                         Type);
    }
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
    return placeOfElement(Subscript);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return placeOfCast(Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return dereference(lowerCall(Call), Type);

  const auto *Unary = dyn_cast<UnaryOperator>(E);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (Unary && Unary->getOpcode() == UO_Deref)
    return dereference(value(Unary->getSubExpr()), Type);
  if ((Unary && Unary->isIncrementDecrementOp()) ||
      (Binary && Binary->isAssignmentOp())) {
    Nodes Steps;
    const Node *Target =
        unobservedPlace(Unary ? Unary->getSubExpr() : Binary->getLHS());
    if (Target->Is != Op::Variable)
      Target = bind(Target, Steps);
    Steps.push_back(lowerUpdate(E, Target));
    return make({.Is = Op::After}, {sequence(Steps), Target});
  }
  if (Binary && Binary->isCommaOp())
    return make({.Is = Op::After},
                {effects(Binary->getLHS()), place(Binary->getRHS())});
  if (Binary && Binary->isPtrMemOp())
    return objectAt(make({.Is = Op::Binary, .Ty = &VoidPointer},
                         {make({.Is = Op::Sequence, .Ty = &VoidPointer},
                               {value(Binary->getLHS())}),
                          unknown(Context.LongTy, {value(Binary->getRHS())})}));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return dereference(
        lowerChoice(Choice, [&](const Expr *Arm) { return value(Arm); }), Type);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return objectAt(temporary(Type, Temporary->getSubExpr()));
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return objectAt(temporary(Type, Literal->getInitializer()));
  if (isa<StringLiteral, PredefinedExpr>(E))
    return objectAt(make({.Is = Op::Text,
                          .Other = Module.plainType(Type),
                          .At = siteAt(E->getExprLoc())}));
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->getNumInits() == 1)
    return place(List->getInit(0));
  return objectAt(unknown(Context.VoidPtrTy, {lowerOpaque(E)}, E));
}

} // namespace cuplumb::frontend
