// The construction and destruction of objects.

#include "Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

static bool hasCall(const Node *N) {
  bool Found = N && (N->Is == Op::Call || N->Is == Op::Unknown);
  if (N && !Found)
    forEachChild(*N,
                 [&](const Node &Child) { Found = Found || hasCall(&Child); });
  return Found;
}

const Node *Lowering::initialize(const Node *Place, QualType Type,
                                 const Expr *Init, const VarDecl *D) {
  if (isAggregate(Type)) {
    Nodes Parts;
    return storeComputed(Place, D, Parts) ? sequence(Parts)
                                          : build(Place, Init);
  }
  if (!isTracked(Type))
    return sequence({value(Init)});
  // Clang computes constants that the engine cannot, but keeps no sizeof.
  const Node *Value = computedValue(D);
  if (!Value)
    Value = value(Init);
  if (const Node *Constant =
          Type.isConstQualified() && hasCall(Value) ? folded(Init) : nullptr)
    Value = Constant;
  return make({.Is = Op::Initialize,
               .Ty = Module.plainType(Type),
               .At = Type->isIntegerType() ? nullptr : siteOf(Init)},
              {Place, Value});
}

/// As the message of a failed `CHECK(...) << ...` is.
static bool isFatalToDestroy(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() && !Class->hasTrivialDestructor()
          ? Class->getDestructor()
          : nullptr;
  if (!Destructor || Destructor->isNoReturn())
    return Destructor;
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Destructor->getBody());
  const auto *Last = dyn_cast_or_null<Expr>(Body ? Body->body_back() : nullptr);
  // A statement before it might return.
  if (!Last || !all_of(Body->body(), llvm::IsaPred<Expr, DeclStmt>))
    return false;
  const auto *Call = dyn_cast<CallExpr>(unwrapped(Last));
  return isa<CXXThrowExpr>(unwrapped(Last)) ||
         (Call && Call->getDirectCallee() &&
          Call->getDirectCallee()->isNoReturn());
}

const Node *Lowering::endingIfFatal(llvm::function_ref<const Node *()> Lower) {
  llvm::SaveAndRestore Own(HasFatalTemporary, false);
  const Node *Part = Lower();
  if (!HasFatalTemporary)
    return Part;
  return make({.Is = Op::Sequence, .Ty = Part ? Part->Ty : nullptr},
              {make({.Is = Op::Throw}, {Part}), nullptr});
}

const Node *Lowering::temporary(QualType Type, const Expr *Init,
                                const ir::Decl *D) {
  HasFatalTemporary |= isFatalToDestroy(Type);
  const ir::Type *Ty = Module.withMethods(D ? Type : Type.getCanonicalType());
  const Node *Variable = newVariable(Ty);
  const Node *Declared = make({.Is = Op::Declare,
                               .Number = Variable->Number,
                               .Ty = Ty,
                               .At = D ? D->At : siteAt(Init->getExprLoc()),
                               .Named = D});
  return sequence({Declared, initialize(Variable, Type, Init)},
                  addressOf(Variable));
}

const Node *Lowering::copyObject(const Node *To, const Node *From,
                                 QualType Type, const Expr *At) {
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
      Class && Class->hasDefinition() && Class->isEmpty())
    return sequence({addressOf(From), addressOf(To)});
  return make({.Is = Op::CopyObject,
               .Ty = Module.withLeaves(Type.getCanonicalType()),
               .At = siteOf(At)},
              {To, From});
}

const Node *Lowering::buildFromList(const Node *Place, QualType Type,
                                    ArrayRef<Expr *> Inits, const Expr *Filler,
                                    const FieldDecl *UnionField) {
  Nodes Parts;
  auto At = [&](int64_t Offset) {
    return make({.Is = Op::Base, .Number = Offset}, {Place});
  };
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    QualType Element = Array->getElementType();
    bool IsLong = Inits.size() > MaxListLength;
    if (IsLong || Filler)
      Parts.push_back(make({.Is = !IsLong && isa<ImplicitValueInitExpr>(Filler)
                                      ? Op::Zero
                                      : Op::Forget,
                            .Ty = Module.withLeaves(Type)},
                           {addressOf(Place)}));
    for (auto [Index, Init] : llvm::enumerate(Inits)) {
      if (!IsLong)
        Parts.push_back(initialize(At(int64_t(Index) * Module.sizeOf(Element)),
                                   Element, Init));
      else if (Module.plainType(Element)->HoldsPointers ||
               Init->HasSideEffects(Context))
        Parts.push_back(effects(Init));
    }
    return sequence(Parts);
  }

  const RecordDecl *Record = Type->getAsRecordDecl();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Inits.empty())
        Parts.push_back(build(At(Module.offsetOfBase(Type, Base.getType())),
                              Inits.consume_front()));
  for (const FieldDecl *Field : Record->fields()) {
    if (Inits.empty() || Field->isUnnamedBitField() ||
        (Record->isUnion() && Field != UnionField))
      continue;
    const Expr *Init = Inits.consume_front();
    // A default member initializer speaks of the object under construction.
    llvm::SaveAndRestore Object(
        This, isa<CXXDefaultInitExpr>(Init) ? addressOf(Place) : This);
    Parts.push_back(Field->isBitField() ? effects(Init)
                                        : initialize(member(Place, Field, Init),
                                                     Field->getType(), Init));
  }
  return sequence(Parts);
}

const Node *Lowering::construct(const Node *Place, const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  QualType Type = E->getType();
  if (E->isElidable() && E->getNumArgs() > 0)
    if (const auto *Temporary =
            dyn_cast<MaterializeTemporaryExpr>(E->getArg(0)))
      return build(Place, Temporary->getSubExpr());
  const ir::Type *Ty = Module.withLeaves(Type.getCanonicalType());
  const Node *Zeroed =
      E->requiresZeroInitialization()
          ? make({.Is = Op::Zero, .Ty = Ty}, {addressOf(Place)})
          : nullptr;
  if (Constructor->isTrivial())
    return E->getNumArgs() == 1
               ? copyObject(Place, place(E->getArg(0)), Type, E)
               : Zeroed;

  ArrayRef<const Expr *> Sources(E->getArgs(), E->getNumArgs());
  if (std::optional<const Node *> Effects =
          lowerArithmetic(Constructor, nullptr, Sources))
    return *Effects;
  // One element stands for all those of an array, of which nothing is kept.
  const ir::Type *Container = Ty->Container ? Ty : nullptr;
  CallSite Written{
      .Is = Container ? CallSite::ContainerConstructor : CallSite::Direct,
      .This = {addressOf(Place), Module.plainType(Constructor->getThisType())}};
  if (Type->isArrayType() && Module.isLibrary(Constructor))
    return Zeroed;
  const Node *Call =
      call(Written,
           Container ? Module.opaqueOperation() : Module.function(Constructor),
           arguments(Constructor, Sources), Context.VoidTy, E, Container);
  return sequence({Zeroed, Call,
                   Type->isArrayType()
                       ? make({.Is = Op::Forget, .Ty = Ty}, {addressOf(Place)})
                       : nullptr});
}

const Node *Lowering::build(const Node *Place, const Expr *E) {
  E = unwrapped(E);
  QualType Type = E->getType();
  if (Type.isNull())
    return nullptr;
  auto At = [&](int64_t Offset) { return objectAt(addressOf(Place), Offset); };
  auto Whole = [&](Op Is) {
    return make({.Is = Is, .Ty = Module.withLeaves(Type)}, {addressOf(Place)});
  };
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return construct(Place, Construct);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
    Nodes Captures;
    for (auto [Field, Init] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Init)
        Captures.push_back(
            initialize(At(Module.offsetOf(Field)), Field->getType(), Init));
    Module.withMethods(Type);
    return sequence(Captures);
  }
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(E))
    return Whole(Op::Zero);
  if (E->isGLValue())
    return copyObject(Place, place(E), Type, E);
  if (const auto *List = dyn_cast<InitListExpr>(E); List && isAggregate(Type)) {
    if (List->isTransparent() || List->isStringLiteralInit())
      return build(Place, List->getInit(0));
    return buildFromList(Place, Type, List->inits(), List->getArrayFiller(),
                         List->getInitializedFieldInUnion());
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(E))
    return buildFromList(Place, Type, List->getInitExprs(),
                         List->getArrayFiller(),
                         List->getInitializedFieldInUnion());
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return lowerCall(Call, addressOf(Place));
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast &&
      Context.hasSameUnqualifiedType(Cast->getSubExpr()->getType(), Type))
    return build(Place, Cast->getSubExpr());
  // Both libstdc++ and libc++ keep a pointer and then a count.
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E)) {
    const ConstantArrayType *Array =
        Context.getAsConstantArrayType(List->getSubExpr()->getType());
    return sequence(
        {make({.Is = Op::Initialize, .Ty = &VoidPointer},
              {At(0), value(List->getSubExpr())}),
         make({.Is = Op::Initialize, .Ty = &SizeType},
              {At(8),
               Array ? constant(Array->getSExtSize(), &SizeType) : nullptr})});
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
    return build(Place, Literal->getInitializer());
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return lowerChoice(
        Choice, [&](const Expr *Arm) { return sequence({build(Place, Arm)}); });
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isCommaOp())
    return sequence(
        {effects(Binary->getLHS()), build(Place, Binary->getRHS())});
  // In C, the assignment of a struct.
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isAssignmentOp()) {
    Nodes Steps = {build(Place, Binary->getRHS())};
    Steps.push_back(copyObject(place(Binary->getLHS()), Place, Type, E));
    return sequence(Steps);
  }
  if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(E))
    return copyObject(Place, place(Copy->getCommonExpr()->getSourceExpr()),
                      Type, E);
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    SmallVector<Argument> Arguments;
    for (auto [Index, Parameter] : llvm::enumerate(Made.Of->Parameters)) {
      const Node *Given = make(
          {.Is = Op::Variable, .Number = int64_t(Index), .Ty = Parameter->Ty});
      bool IsByAddress = Parameter->Ty->isAggregate() ||
                         Parameter->Ty->Is == ir::Type::Reference;
      Arguments.push_back(
          {IsByAddress ? addressOf(Given) : load(Given, Parameter->Ty),
           Parameter->Ty});
    }
    const ir::Function *Base = Module.function(Inherited->getConstructor());
    return call({.This = {addressOf(Place), Base->This}}, Base, Arguments,
                Context.VoidTy, E);
  }
  if (isa<OpaqueValueExpr>(E))
    return copyObject(Place, place(E), Type, E);
  if (isa<StmtExpr>(E))
    return copyObject(Place, objectAt(scalar(E)), Type, E);
  return sequence({lowerOpaque(E), Whole(Op::Forget)});
}

const Node *Lowering::runInitializers(const CXXConstructorDecl *Constructor) {
  QualType Class = Constructor->getFunctionObjectParameterType();
  Nodes Parts;
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    const Expr *E = Init->getInit();
    const Node *Part = objectAt(
        This,
        Init->isBaseInitializer()
            ? Module.offsetOfBase(Class, QualType(Init->getBaseClass(), 0))
            : 0);
    if (Init->isIndirectMemberInitializer())
      for (const NamedDecl *Link : Init->getIndirectMember()->chain())
        Part = member(Part, cast<FieldDecl>(Link), E);
    else if (Init->isMemberInitializer())
      Part = member(Part, Init->getMember(), E);
    const FieldDecl *Field = Init->getAnyMember();
    Parts.push_back(
        Field && Field->isBitField()
            ? effects(E)
            : initialize(Part, Field ? Field->getType() : Class, E));
  }
  return sequence(Parts);
}

const Node *Lowering::destroy(const Node *Place, QualType Type, const Expr *At,
                              bool MayBeDerived) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor() ||
      Module.plainType(Type)->Container || !Class->getDestructor())
    return nullptr;
  const CXXDestructorDecl *Declared = Class->getDestructor();
  const ir::Function *Destructor = Module.function(Declared);
  if (Destructor->Index == ir::Function::Undefined &&
      (Destructor->IsLibrary || !Declared->isUserProvided()))
    return nullptr;
  return call({.Is = MayBeDerived && Destructor->Slot ? CallSite::Virtual
                                                      : CallSite::Direct,
               .This = {addressOf(Place), Destructor->This}},
              Destructor, {}, Context.VoidTy, At);
}

const Node *Lowering::lowerNew(const CXXNewExpr *E) {
  QualType Type = E->getAllocatedType();
  const ir::Type *Ty = Module.withMethods(Type),
                 *Pointer = Module.type(E->getType());
  const FunctionDecl *Operator = E->getOperatorNew();
  const Node *Size = make({.Is = Op::SizeOf,
                           .Number = Ty->Size,
                           .Ty = &SizeType,
                           .Other = Ty,
                           .At = siteOf(E)});
  if (E->getArraySize() && *E->getArraySize())
    Size = make(
        {.Is = Op::Binary, .Computes = ir::Operator::Multiply, .Ty = &SizeType},
        {Size, operand(*E->getArraySize())});
  Content Holds = contentOf(E->getInitializer());
  auto Typed = [&](const Node *Raw) {
    return dereference(
        make({.Is = Op::Retype, .Ty = Pointer, .At = siteOf(E)}, {Raw}), Type);
  };

  Nodes Steps;
  const Node *Object = nullptr;
  bool IsPlaced = Operator && Operator->isReservedGlobalPlacementOperator();
  if (IsPlaced) {
    Object = bind(Typed(value(E->getPlacementArg(0))), Steps);
  } else if (Operator &&
             (isa<CXXMethodDecl>(Operator) || !Module.isLibrary(Operator))) {
    SmallVector<Argument> Arguments = {{Size, &SizeType}};
    for (const Expr *Placement : E->placement_arguments())
      Arguments.push_back(
          {value(Placement),
           Module.type(Placement->isGLValue() ? Context.getLValueReferenceType(
                                                    Placement->getType())
                                              : Placement->getType()),
           siteAt(Placement->getBeginLoc())});
    Object = bind(Typed(call({}, Module.function(Operator), Arguments,
                             Operator->getReturnType(), E)),
                  Steps);
  } else {
    Object = bind(objectAt(make({.Is = Op::Allocate,
                                 .Holds = Holds,
                                 .Ty = Pointer,
                                 .Other = Ty,
                                 .At = siteOf(E)},
                                {Size})),
                  Steps);
    Operator = nullptr;
  }
  if (Operator)
    Steps.push_back(make({.Is = Op::Emplace,
                          .Holds = Holds,
                          .Number = !IsPlaced,
                          .Ty = Ty,
                          .At = siteOf(E)},
                         {Object}));
  if (const Expr *Init = E->getInitializer())
    Steps.push_back(
        initialize(objectAt(addressOf(Object)), Init->getType(), Init));
  return sequence(Steps, addressOf(Object, Pointer));
}

const Node *Lowering::lowerDelete(const CXXDeleteExpr *E) {
  const FunctionDecl *Operator = E->getOperatorDelete();
  Nodes Steps;
  const Node *Object = bind(objectAt(value(E->getArgument())), Steps);
  if (!Operator)
    return sequence(Steps);
  if (!E->isArrayForm())
    Steps.push_back(
        destroy(Object, E->getDestroyedType(), E, /*MayBeDerived=*/true));
  if (!isa<CXXMethodDecl>(Operator) && Module.isLibrary(Operator))
    Steps.push_back(
        make({.Is = Op::Release, .Number = E->isArrayForm(), .At = siteOf(E)},
             {addressOf(Object)}));
  else
    Steps.push_back(call({}, Module.function(Operator),
                         Argument{addressOf(Object), &VoidPointer,
                                  siteAt(E->getArgument()->getBeginLoc())},
                         Context.VoidTy, E));
  return sequence(Steps);
}

} // namespace cuplumb::frontend
