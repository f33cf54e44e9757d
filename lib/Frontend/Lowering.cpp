// The frame of a function, and the making of nodes.

#include "Lowering.h"
#include "clang/Basic/Stack.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

Lowering::Lowering(Entities &Module, const Function &Lowered)
    : Module(Module), Context(Module.Context), Made{&Lowered},
      IsForDevice(!Module.Options.HostCode ||
                  (Lowered.Runs == Side::Device && !Lowered.IsLibrary)) {}

Node *Lowering::make(Node Sketch, ArrayRef<const Node *> Operands) {
  Sketch.Operands = Module.Storage.keepAll(Operands);
  if (!Sketch.Ty)
    Sketch.Ty = &VoidType;
  for (const Node *Operand : Operands)
    Sketch.HasLabel |= Operand && Operand->HasLabel;
  return Module.Storage.keep(Sketch);
}

const Site *Lowering::siteOf(const Expr *E) {
  return E && !Made.Of->IsLibrary
             ? Module.Places.at(E->getExprLoc(), E->getSourceRange())
             : nullptr;
}

const Site *Lowering::siteAt(SourceLocation Location) {
  return Made.Of->IsLibrary ? nullptr : Module.Places.at(Location);
}

const Node *Lowering::constant(int64_t Value, const ir::Type *Ty) {
  return make({.Is = Op::Constant, .Number = Value, .Ty = Ty});
}

const Node *Lowering::constant(const llvm::APSInt &Value, QualType Type) {
  return constant(int64_t(Value.extOrTrunc(64).getZExtValue()),
                  Module.plainType(Type));
}

/// Whether nothing is lost if a node whose value is not needed is left out.
static bool isInert(const Node *N, bool IsForDevice) {
  return !N || N->Is == Op::Constant || N->Is == Op::SizeOf ||
         (IsForDevice && N->Is == Op::Load && (*N)[0]->Is == Op::Variable &&
          (*N)[0]->Ty->Is != ir::Type::Void);
}

const Node *Lowering::unknown(QualType Type, ArrayRef<const Node *> Effects,
                              const Expr *At) {
  Nodes Kept(make_filter_range(
      Effects, [&](const Node *N) { return !isInert(N, IsForDevice); }));
  if (!isTracked(Type) && Kept.empty())
    return nullptr;
  if (!isTracked(Type) && Kept.size() == 1 && !Kept[0]->Ty->isTracked())
    return Kept[0];
  return make({.Is = Op::Unknown,
               .Ty = Module.plainType(Type),
               .At = Type->isPointerType() ? siteOf(At) : nullptr},
              Kept);
}

const Node *Lowering::sequence(ArrayRef<const Node *> Statements,
                               const Node *Last) {
  Nodes Kept(make_filter_range(
      Statements, [&](const Node *N) { return !isInert(N, IsForDevice); }));
  if (Kept.empty())
    return Last;
  if (!Last && Kept.size() == 1 && Kept[0]->Is >= Op::Declare)
    return Kept[0];
  Kept.push_back(Last);
  return make({.Is = Op::Sequence, .Ty = Last ? Last->Ty : nullptr}, Kept);
}

const Node *Lowering::addressOf(const Node *Place, const ir::Type *Ty) {
  return make({.Is = Op::AddressOf, .Ty = Ty}, {Place});
}

const Node *Lowering::objectAt(const Node *Address, int64_t Offset) {
  const Node *Start = make({.Is = Op::Object}, {Address});
  return Offset ? make({.Is = Op::Base, .Number = Offset}, {Start}) : Start;
}

const Node *Lowering::dereference(const Node *Pointer, QualType Type) {
  return make({.Is = Op::Dereference, .Ty = Module.type(Type)}, {Pointer});
}

const Node *Lowering::load(const Node *Place, const ir::Type *Ty,
                           const Site *At) {
  return make({.Is = Op::Load, .Ty = Ty, .At = At}, {Place});
}

const Node *Lowering::newVariable(const ir::Type *Ty) {
  return make({.Is = Op::Variable, .Number = Made.Variables++, .Ty = Ty});
}

const Node *Lowering::bind(const Node *Place, Nodes &Out) {
  const Node *Name = newVariable(nullptr);
  Out.push_back(make({.Is = Op::Bind, .Number = Name->Number}, {Place}));
  return Name;
}

void Lowering::bindCaptures(const CXXMethodDecl *Operator) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Fields;
  FieldDecl *ThisField = nullptr;
  Operator->getParent()->getCaptureFields(Fields, ThisField);
  auto Captured = [&](const FieldDecl *Field, bool IsIndirect) {
    const Node *Held = objectAt(This, Module.offsetOf(Field));
    if (!IsIndirect)
      return Held;
    QualType Type = Field->getType();
    return dereference(
        load(Held, Module.plainType(Type), siteAt(Field->getLocation())),
        Type->getPointeeType());
  };
  for (const LambdaCapture &Capture : Operator->getParent()->captures())
    if (const FieldDecl *Field = Capture.capturesVariable()
                                     ? Fields.lookup(Capture.getCapturedVar())
                                     : nullptr)
      Places[Capture.getCapturedVar()] =
          Captured(Field, Field->getType()->isReferenceType());
  if (ThisField)
    This =
        addressOf(Captured(ThisField, ThisField->getType()->isPointerType()));
}

const Node *Lowering::forwardToLambda(const CXXMethodDecl *Invoker) {
  const CXXMethodDecl *Operator = Invoker->getParent()->getLambdaCallOperator();
  if (Operator->isDependentContext())
    return nullptr;
  SmallVector<Argument> Arguments;
  for (const ParmVarDecl *Parameter : Invoker->parameters()) {
    const ir::Type *Ty = Module.type(Parameter->getType());
    bool IsByAddress = Ty->isAggregate() || Ty->Is == ir::Type::Reference;
    Arguments.push_back({IsByAddress ? addressOf(Places[Parameter])
                                     : load(Places[Parameter], Ty),
                         Ty});
  }
  CallSite Written{.Slot = Made.Of->Result->isAggregate()
                               ? make({.Is = Op::ResultSlot})
                               : nullptr};
  return make({.Is = Op::Return},
              {call(Written, Module.function(Operator), Arguments,
                    Invoker->getReturnType(), nullptr),
               nullptr});
}

Body Lowering::lowerFunction(const FunctionDecl *F) {
  // A variable without a type is a name for some other place.
  for (const ParmVarDecl *Parameter : F->parameters())
    Places[Parameter] =
        newVariable(Parameter->getType()->isReferenceType()
                        ? nullptr
                        : Module.plainType(Parameter->getType()));
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  This = make(
      {.Is = Op::This, .Ty = Made.Of->This ? Made.Of->This : &VoidPointer});
  if (Made.Of->IsLambda && F->getOverloadedOperator() == OO_Call)
    bindCaptures(Method);

  Made.Code = scoped([&](Nodes &Out) {
    for (const ParmVarDecl *Parameter : F->parameters())
      Out.push_back(observeDeclared(Parameter));
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      Out.push_back(runInitializers(Constructor));
    if (Method && Method->isLambdaStaticInvoker())
      Out.push_back(forwardToLambda(Method));
    if (isa<CXXDestructorDecl>(F) && !Made.Of->IsLibrary &&
        !Method->getParent()->isUnion()) {
      QualType Class = Method->getFunctionObjectParameterType();
      for (const CXXBaseSpecifier &Base : Method->getParent()->bases())
        Cleanups.push_back(
            destroy(objectAt(This, Module.offsetOfBase(Class, Base.getType())),
                    Base.getType(), nullptr));
      for (const FieldDecl *Field : Method->getParent()->fields())
        Cleanups.push_back(destroy(member(objectAt(This), Field, nullptr),
                                   Field->getType(), nullptr));
    }
    Out.push_back(statement(F->getBody()));
  });
  openLabels();
  return Made;
}

Body Lowering::lowerInitializer(const VarDecl *D) {
  Initialized = D;
  This = make({.Is = Op::This, .Ty = &VoidPointer});
  const Node *Variable =
      make({.Is = Op::Static, .Named = Module.declaration(D)});
  Made.Code = initialize(Variable, D->getType(), D->getInit(), D);
  openLabels();
  return Made;
}

} // namespace cuplumb::frontend
