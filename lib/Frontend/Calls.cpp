// Calls and launches.

#include "Lowering.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

const Node *Lowering::call(CallSite Written, const Function *Callee,
                           ArrayRef<Argument> Arguments, QualType Result,
                           const Expr *At, const ir::Type *Container) {
  Written.Arguments = Module.Storage.keepAll(Arguments);
  Written.Begin = At ? siteAt(At->getBeginLoc()) : nullptr;
  return make({.Is = Op::Call,
               .Ty = Module.withLeaves(Result),
               .Other = Container,
               .At = siteOf(At),
               .Callee = Callee,
               .Call = Module.Storage.keep(Written)});
}

SmallVector<Argument, 6> Lowering::arguments(const FunctionDecl *Callee,
                                             ArrayRef<const Expr *> Sources) {
  const FunctionDecl *Definition = nullptr;
  if (Callee && Callee->hasBody(Definition))
    Callee = Definition;
  SmallVector<Argument, 6> Result;
  for (auto [Index, E] : llvm::enumerate(Sources)) {
    const ParmVarDecl *Parameter = Callee && Index < Callee->getNumParams()
                                       ? Callee->getParamDecl(Index)
                                       : nullptr;
    QualType Type = Parameter ? Parameter->getType() : E->getType();
    if (!Parameter && E->isGLValue() && !Type->isPlaceholderType() &&
        !Type->isVoidType())
      Type = Context.getLValueReferenceType(Type);
    Module.withMethods(Type.getNonReferenceType());
    const ir::Decl *Named = Parameter ? Module.declaration(Parameter) : nullptr;
    Result.push_back(
        {.Value = isAggregate(Type) ? temporary(Type, E, Named) : value(E),
         .Ty = Module.type(Type),
         .At = isTracked(Type) ? siteAt(E->getBeginLoc()) : nullptr,
         .Holds = contentOf(E),
         .IsDefault = isa<CXXDefaultArgExpr>(E),
         .IsList = isa<CXXStdInitializerListExpr>(unwrapped(E))});
  }
  return Result;
}

/// Whether a swap of two pointers in the text would still compile.
static bool isSwappable(ASTContext &Context, const Expr *To, const Expr *From) {
  QualType Source = From->IgnoreParenImpCasts()->getType();
  return !Source->isIntegerType() && !To->getType()->isIntegerType() &&
         !(Source->isPointerType() ? Source->getPointeeType() : Source)
              .isConstant(Context);
}

void Lowering::describeForModel(const model::Call &Model,
                                ArrayRef<const Expr *> Sources,
                                MutableArrayRef<Argument> Arguments) {
  auto Has = [&](model::Arg Position) {
    return size_t(Position) < Sources.size();
  };
  auto Spell = [&](model::Arg Position) {
    std::tie(Arguments[Position].Editable, Arguments[Position].Text) =
        Module.Places.editable(Sources[Position]->getSourceRange());
  };
  // Otherwise a macro puts the call together, and may use its arguments again.
  auto AreWrittenTogether = [&](model::Arg A, model::Arg B) {
    return Has(A) && Has(B) &&
           Module.Places
               .editable({Sources[std::min(A, B)]->getBeginLoc(),
                          Sources[std::max(A, B)]->getEndLoc()})
               .first;
  };
  if (const auto *Allocate = std::get_if<model::Allocate>(&Model);
      Allocate && Has(Allocate->Out)) {
    QualType Written = Sources[Allocate->Out]->IgnoreParenCasts()->getType();
    if (Written->isPointerType())
      Arguments[Allocate->Out].Written = Module.type(Written->getPointeeType());
  } else if (const auto *Copy = std::get_if<model::Copy>(&Model);
             Copy && !Copy->Direct) {
    if (AreWrittenTogether(Copy->To, Copy->From) &&
        isSwappable(Context, Sources[Copy->To], Sources[Copy->From])) {
      Spell(Copy->To);
      Spell(Copy->From);
    }
    if (AreWrittenTogether(Copy->To, Copy->KindArg))
      if (const auto *Name = dyn_cast<DeclRefExpr>(
              Sources[Copy->KindArg]->IgnoreParenImpCasts());
          Name && isa<EnumConstantDecl>(Name->getDecl()))
        Spell(Copy->KindArg);
  } else if (std::holds_alternative<model::DescribedCopy>(Model) ||
             std::holds_alternative<model::BatchCopy>(Model) ||
             std::holds_alternative<model::Fill>(Model)) {
    for (const Expr *Source : Sources)
      Module.addFields(Source->getType()->isPointerType()
                           ? Source->getType()->getPointeeType()
                           : Source->getType());
  }
}

std::optional<const Node *>
Lowering::lowerArithmetic(const FunctionDecl *Callee, const Expr *Object,
                          ArrayRef<const Expr *> Sources) {
  auto IsNumeric = [&](QualType T) {
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    if (!Class)
      return T->isRealFloatingType();
    const ir::Type *Ty = Module.withLeaves(T.getCanonicalType());
    return Ty->Declaration && Ty->Declaration->isLibrarys() &&
           !Class->isEmpty() && Ty->leaves().empty() && !Ty->Inside->IsPartial;
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  bool IsConstructor = isa<CXXConstructorDecl>(Callee);
  if (!Module.isLibrary(Callee) || Sources.size() != Callee->getNumParams() ||
      !IsNumeric(IsConstructor ? Method->getFunctionObjectParameterType()
                               : Callee->getReturnType()) ||
      (Object && (!Method->isConst() || !IsNumeric(Object->getType()))) ||
      !all_of(Callee->parameters(), [&](const ParmVarDecl *P) {
        QualType T = P->getType();
        return T->isReferenceType()
                   ? T->getPointeeType().isConstQualified() &&
                         IsNumeric(T->getPointeeType())
                   : T->isIntegralOrEnumerationType() || IsNumeric(T);
      }))
    return std::nullopt;

  Nodes Effects;
  auto Use = [&](const Expr *E) {
    Effects.push_back(
        E->isGLValue()
            ? load(place(E), Module.plainType(E->getType()), siteOf(E))
            : value(E));
  };
  if (Object)
    Use(Object);
  for_each(Sources, Use);
  return unknown(Context.VoidTy, Effects);
}

const Node *Lowering::lowerOpaque(const Expr *E) {
  SmallVector<const Expr *> Parts;
  for (const Stmt *Child : E->children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child);
        Part && !Part->getType().isNull() && !isa<CXXTypeidExpr>(E))
      Parts.push_back(Part);
  QualType Result = E->isGLValue() || isAggregate(E->getType()) ? Context.VoidTy
                                                                : E->getType();
  HasErrors |= E->containsErrors();
  // What an error left of a call may have been anything.
  return call({}, E->containsErrors() ? nullptr : Module.opaqueOperation(),
              arguments(nullptr, Parts), Result, E);
}

/// The value of `typeid(A) == typeid(B)`, which templates branch on.
static std::optional<bool> compareTypes(ASTContext &Context,
                                        const CallExpr *E) {
  const auto *Comparison = dyn_cast<CXXOperatorCallExpr>(E);
  if (!Comparison || (Comparison->getOperator() != OO_EqualEqual &&
                      Comparison->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  SmallVector<QualType, 2> Types;
  for (const Expr *Operand : Comparison->arguments()) {
    const auto *Id = dyn_cast<CXXTypeidExpr>(Operand->IgnoreParenImpCasts());
    if (!Id || Id->isPotentiallyEvaluated())
      return std::nullopt;
    Types.push_back(Id->isTypeOperand() ? Id->getTypeOperand(Context)
                                        : Id->getExprOperand()->getType());
  }
  return Context.hasSameUnqualifiedType(Types[0], Types[1]) ==
         (Comparison->getOperator() == OO_EqualEqual);
}

/// The driver's encoders of tensor maps are mostly reached through pointers,
/// whose types no other function has.
static const FunctionDecl *encoderBehind(ASTContext &Context,
                                         const Expr *Pointer) {
  QualType Called = Pointer->getType()->getPointeeType();
  for (StringRef Name : {"cuTensorMapEncodeTiled", "cuTensorMapEncodeIm2col"})
    for (const NamedDecl *D :
         Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)))
      if (const auto *F = dyn_cast<FunctionDecl>(D);
          F && !Called.isNull() && Context.hasSameType(F->getType(), Called))
        return F;
  return nullptr;
}

const Node *Lowering::lowerCall(const CallExpr *E, const Node *Slot) {
  // After an error, the arguments lack their conversions.
  if (E->containsErrors())
    return lowerOpaque(E);
  if (E->isUnevaluatedBuiltinCall(Context) ||
      isa<CXXPseudoDestructorExpr>(E->getCallee()->IgnoreParens()))
    return unknown(E->getType());
  if (std::optional<bool> Holds = compareTypes(Context, E))
    return constant(*Holds, Module.plainType(E->getType()));

  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee)
    Callee = encoderBehind(Context, E->getCallee());
  ArrayRef<const Expr *> Sources(E->getArgs(), E->getNumArgs());
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(E);
  const Expr *Object =
      MemberCall ? MemberCall->getImplicitObjectArgument() : nullptr;
  if (Method && isa<CXXOperatorCallExpr>(E) &&
      !Method->isExplicitObjectMemberFunction())
    Object = Sources.consume_front();
  if (Method && !Method->isInstance())
    Object = nullptr;
  bool IsArrow = Object && Object->getType()->isPointerType();

  if (Object && Method && Method->isTrivial() && Sources.size() == 1) {
    QualType Class = Method->getFunctionObjectParameterType();
    Nodes Steps;
    const Node *From = bind(place(Sources[0]), Steps);
    const Node *To = bind(
        IsArrow ? dereference(value(Object), Class) : place(Object), Steps);
    Steps.push_back(copyObject(To, From, Class, Object));
    return sequence(Steps, addressOf(To));
  }
  if (Callee && !IsArrow)
    if (std::optional<const Node *> Effects =
            lowerArithmetic(Callee, Object, Sources))
      return *Effects;

  CallSite Written{.Slot = Slot};
  const ir::Type *Container = nullptr;
  if (Object) {
    Written.This = {value(Object),
                    Method ? Module.plainType(Method->getThisType())
                           : &VoidPointer,
                    siteAt(Object->getBeginLoc())};
    QualType Class = Object->IgnoreParenImpCasts()->getType();
    Container = Module.withLeaves(
        (IsArrow && Class->isPointerType() ? Class->getPointeeType() : Class)
            .getCanonicalType());
  }
  const auto *Name = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E)) {
    Written.Is = CallSite::Launch;
    if (const CallExpr *Config = Launch->getConfig();
        Config && Config->getNumArgs() >= 2) {
      Written.Grid = value(Config->getArg(0));
      Nodes Others;
      for (const Expr *Other : llvm::drop_begin(Config->arguments(), 2))
        Others.push_back(effects(Other));
      Written.Block = sequence(Others, value(Config->getArg(1)));
    }
    Written.Target = Callee ? nullptr : value(E->getCallee());
  } else if (!Callee) {
    const auto *ByPointer =
        dyn_cast<BinaryOperator>(E->getCallee()->IgnoreParens());
    Written.Is = CallSite::Indirect;
    Written.Target =
        value(ByPointer && ByPointer->isPtrMemOp() ? ByPointer->getRHS()
                                                   : E->getCallee());
  } else if (Container && Container->Container) {
    Written.Is = CallSite::ContainerMethod;
    Written.Method = model::findMethod(Callee->getNameAsString());
    if (Container->Element->Element->isAggregate() && !Sources.empty())
      Module.withLeaves(Sources[0]->getType());
  } else if (Object && Method->isVirtual() && !(Name && Name->hasQualifier())) {
    if (const CXXMethodDecl *Known =
            Method->getDevirtualizedMethod(Object, false))
      Callee = Known;
    else
      Written.Is = CallSite::Virtual;
  }

  bool IsModelled = Written.Is == CallSite::ContainerMethod;
  const Function *Lowered = IsModelled ? Module.opaqueOperation()
                            : Callee   ? Module.function(Callee)
                                       : nullptr;
  SmallVector<Argument, 6> Arguments = arguments(Callee, Sources);
  if (Lowered && Lowered->Model)
    describeForModel(Lowered->Model->Meaning, Sources, Arguments);
  return call(Written, Lowered, Arguments,
              E->isGLValue() ? Context.getLValueReferenceType(E->getType())
                             : E->getType(),
              E, IsModelled ? Container : nullptr);
}

} // namespace cuplumb::frontend
