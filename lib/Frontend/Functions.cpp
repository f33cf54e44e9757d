// What functions are, as far as their declarations tell, and which of them get
// a body in the module.

#include "Entities.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuplumb::frontend {

constexpr unsigned MaxLibraryFunctionSize = 100;

/// Clang makes a lambda without attributes `__host__ __device__`.
static bool isPlainLambda(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const auto *Device = F->getAttr<CUDADeviceAttr>();
  return Method && Method->getParent()->isLambda() &&
         (!Device || Device->isImplicit());
}

ir::Side sideOf(const FunctionDecl *F) {
  if (isPlainLambda(F)) {
    const auto *Outer =
        dyn_cast_or_null<FunctionDecl>(F->getParentFunctionOrMethod());
    return Outer ? sideOf(Outer) : ir::Side::Host;
  }
  if (F->hasAttr<CUDAGlobalAttr>())
    return ir::Side::Device;
  const Attr *Host = F->getAttr<CUDAHostAttr>();
  const Attr *Device = F->getAttr<CUDADeviceAttr>();
  if (!Host || !Device)
    return Device ? ir::Side::Device : ir::Side::Host;
  // What is written outranks what the parse has added.
  return Host->isImplicit() == Device->isImplicit() ? ir::Side::Either
         : Host->isImplicit()                       ? ir::Side::Device
                                                    : ir::Side::Host;
}

bool Entities::holds(ir::Side Runs) const {
  return Runs == ir::Side::Either ||
         (Runs == ir::Side::Host ? Options.HostCode : Options.DeviceCode);
}

/// Text and streams are everywhere, and never decide where memory lies.
static bool isAboutText(const FunctionDecl *F) {
  auto IsText = [](const CXXRecordDecl *Class) {
    return Class && Class->getIdentifier() &&
           Class->getName().starts_with("basic_");
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return (Method && IsText(Method->getParent())) ||
         any_of(F->parameters(), [&](const ParmVarDecl *P) {
           return IsText(
               P->getType().getNonReferenceType()->getAsCXXRecordDecl());
         });
}

static bool isShort(const FunctionDecl *F) {
  SmallVector<const Stmt *, 32> Work = {F->getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Work.push_back(Init->getInit());
  unsigned Size = 0;
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
      continue;
    if (++Size > MaxLibraryFunctionSize ||
        isa<ForStmt, WhileStmt, CXXForRangeStmt>(S))
      return false;
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && !isa<CXXMemberCallExpr>(Call))
      append_range(Work, Call->arguments());
    else if (!isa<LambdaExpr>(S))
      append_range(Work, S->children());
  }
  return true;
}

/// These are a library's, however their headers were found.
static bool isOfTensor(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return Method && model::isTensorClass(plainName(Method->getParent()));
}

/// What the declaration of a library's function tells.
static bool mayBeEntered(const FunctionDecl *F) {
  // A tensor's methods know nothing of its model.
  if (isOfTensor(F))
    return false;
  bool TouchesNothingTracked =
      !isa<CXXMethodDecl>(F) && F->getReturnType()->isFloatingType();
  return isLoweredWithLoops(F) || (!TouchesNothingTracked && !isAboutText(F));
}

const FunctionDecl *Entities::definitionToEnter(const FunctionDecl *F) {
  const FunctionDecl *Definition = nullptr;
  if (!F->getBody(Definition) || Definition->isInvalidDecl() ||
      Definition->isDependentContext())
    return nullptr;
  return !isLibrary(Definition) || isLoweredWithLoops(F) || isShort(Definition)
             ? Definition
             : nullptr;
}

/// Leaves out lambdas, unnamed scopes and template arguments, whose spellings
/// hold line numbers or differ from one instantiation to the next.
static std::string stableName(const DeclContext *Scope) {
  SmallVector<StringRef> Names;
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && Named->getIdentifier())
      Names.push_back(Named->getName());
  return join(reverse(Names), "::");
}

static bool onlyForwards(const FunctionDecl *F) {
  const FunctionTemplateDecl *Template =
      isa<CXXMethodDecl>(F) ? F->getPrimaryTemplate() : nullptr;
  return Template && F->getOverloadedOperator() != OO_Call &&
         none_of(Template->getTemplatedDecl()->parameters(),
                 [](const ParmVarDecl *P) {
                   return P->getType()
                       .getNonPackExpansionType()
                       ->isLValueReferenceType();
                 });
}

/// A library's `size()`, or its constexpr function of numbers.
static bool isQuery(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return F->getReturnType()->isIntegralOrEnumerationType() &&
         (Method && Method->isInstance() ? Method->isConst()
                                         : F->isConstexpr()) &&
         all_of(F->parameters(), [](const ParmVarDecl *P) {
           return P->getType()->isIntegralOrEnumerationType();
         });
}

void Entities::describeResult(const FunctionDecl *F, ir::Function &New) {
  auto Number = [&](const Expr *E) {
    auto Folded = E && !E->isValueDependent()
                      ? E->getIntegerConstantExpr(Context)
                      : std::nullopt;
    return Folded ? Folded->getExtValue() : 0;
  };
  New.Result = withLeaves(F->getReturnType());
  const TemplateArgumentList *Arguments = F->getTemplateSpecializationArgs();
  if (const auto *Promise = F->getAttr<AssumeAlignedAttr>()) {
    New.ResultAlignment = Number(Promise->getAlignment());
    New.ResultOffset = Number(Promise->getOffset());
  } else if (const auto *Promise = F->getAttr<AllocAlignAttr>()) {
    New.AlignmentParameter = model::Arg(Promise->getParamIndex().getASTIndex());
  } else if (New.Model &&
             std::holds_alternative<model::AssumeAligned>(New.Model->Meaning) &&
             Arguments && Arguments->size() > 0 &&
             (*Arguments)[0].getKind() == TemplateArgument::Integral) {
    New.ResultAlignment = (*Arguments)[0].getAsIntegral().getExtValue();
  }
}

void Entities::describeDeviceArrays(
    const FunctionDecl *F, MutableArrayRef<const ir::Decl *> Parameters) {
  const SourceManager &Sources = Context.getSourceManager();
  StringRef Header = llvm::sys::path::filename(
      Sources.getFilename(Sources.getExpansionLoc(F->getLocation())));
  if (!F->getIdentifier() || !model::declaresDeviceArrays(Header))
    return;
  auto Names = to_vector(
      map_range(Parameters, [](const ir::Decl *D) { return D->Name; }));
  for (auto [Position, Parameter] : enumerate(Parameters)) {
    ir::Decl Described = *Parameter;
    Described.OnDevice =
        model::findDeviceArray(Header, F->getName(), Names, Position);
    if (Described.OnDevice && Described.Ty->Is == ir::Type::Pointer)
      Parameter = Storage.keep(Described);
  }
}

ir::Function *Entities::define(const DeclaratorDecl *Source,
                               ir::Function *Lowered) {
  Lowered->Index = int(Definitions.size());
  Definitions.push_back({Source, Lowered});
  return Lowered;
}

const ir::Function *Entities::function(const FunctionDecl *F) {
  const ir::Function *&Entry = Functions[F->getCanonicalDecl()];
  if (Entry)
    return Entry;
  ir::Function &New = *Storage.keep(ir::Function{.Module = Options.Module});
  Entry = &New;
  const FunctionDecl *Definition = nullptr;
  bool HasBody = F->hasBody(Definition);
  F = HasBody ? Definition : F->getMostRecentDecl();
  const auto *Method = dyn_cast<CXXMethodDecl>(F);

  New.IsLibrary =
      isLibrary(F) || isOfTensor(F) ||
      (!HasBody && (isLibrary(F->getCanonicalDecl()) || F->getBuiltinID()));
  New.Name = Storage.keepText(
      F->getIdentifier() || !New.IsLibrary ? F->getNameAsString() : "call");
  New.Symbol = Name.of(F);
  New.Runs = sideOf(F);
  New.IsKernel = F->hasAttr<CUDAGlobalAttr>();
  New.IsLambda = Method && Method->getParent()->isLambda();
  New.FollowsCaller = isPlainLambda(F);
  New.IsMain = F->isMain();
  New.IsConstructor = isa<CXXConstructorDecl>(F);
  New.IsTemplate = F->getPrimaryTemplate();
  New.IsNoReturn = F->isNoReturn();
  New.IsInstantiation = F->isTemplateInstantiation();
  New.IsInlinedByForce = F->hasAttr<AlwaysInlineAttr>();
  New.IsNeverInlined = F->hasAttr<NoInlineAttr>();
  New.Slot = Method && Method->isVirtual() ? Name.slotOf(Method) : 0;
  if (!New.IsLibrary) {
    New.QualifiedName = Storage.keepText(stableName(F));
    New.At = Places.at(F->getLocation());
  }
  if (F->getIdentifier() || New.IsConstructor || F->isOverloadedOperator()) {
    std::string Plain = plainName(F);
    std::optional<model::Call> Model =
        model::findUserCall(Plain, Options.Models);
    // Only with C linkage can a user's declaration name a library's function.
    if (!Model &&
        (New.IsLibrary ||
         (!HasBody && (F->isExternC() || !Context.getLangOpts().CPlusPlus))))
      Model = model::findCall(Plain);
    if (!Model)
      Model = model::findTensorCall(Plain);
    New.Vectorizes = New.IsLibrary && model::vectorizes(Plain);
    if (Model)
      New.Model = model::Row{*Model};
  }
  bool IsWanted = New.IsLibrary ? !New.Model && !New.IsKernel && mayBeEntered(F)
                                : New.FollowsCaller || holds(New.Runs);
  if (IsWanted && Options.Complete)
    Options.Complete(F);
  New.OnlyForwards = New.IsLibrary && onlyForwards(F);
  New.IsPure =
      !New.Model && (F->hasAttr<ConstAttr>() || F->hasAttr<PureAttr>() ||
                     (New.IsLibrary && isQuery(F)));

  if (Method && Method->isImplicitObjectMemberFunction()) {
    New.This = type(Method->getThisType());
    if (!New.IsLibrary)
      withLeaves(Method->getFunctionObjectParameterType());
  }
  SmallVector<const ir::Decl *, 8> Parameters;
  for (const ParmVarDecl *Parameter : F->parameters()) {
    Parameters.push_back(declaration(Parameter));
    withLeaves(Parameter->getType());
  }
  if (!New.Model)
    describeDeviceArrays(F, Parameters);
  New.Parameters = Storage.keepAll<const ir::Decl *>(Parameters);
  describeResult(F, New);

  // The rules of its arguments say more than its first lines would.
  IsWanted &= !New.IsLibrary || none_of(Parameters, [](const ir::Decl *P) {
    return P->OnDevice && P->Ty->Is == ir::Type::Pointer;
  });
  return IsWanted && definitionToEnter(F) ? define(F, &New) : &New;
}

const ir::Function *Entities::initializerOf(const VarDecl *D) {
  const VarDecl *Initialized = nullptr;
  bool IsInView = D->getAnyInitializer(Initialized);
  D = IsInView ? Initialized : D;
  const ir::Function *&Entry = Functions[D->getCanonicalDecl()];
  if (Entry)
    return Entry;
  ir::Function *New = Storage.keep(
      ir::Function{.Result = &ir::VoidType, .Module = Options.Module});
  Entry = IsInView ? define(D, New) : New;
  const ir::Decl *Variable = declaration(D);
  New->Name = Variable->Name;
  New->At = Variable->At;
  New->IsLibrary = Variable->isLibrarys();
  New->QualifiedName = New->IsLibrary ? "" : Storage.keepText(plainName(D));
  New->IsConstructor = true;
  New->Runs = Variable->Space == MemorySpace::Pageable ? ir::Side::Host
                                                       : ir::Side::Either;
  New->Symbol = ir::hashOf(isSharedConstant(D) ? 0 : Variable->Key, Name.of(D));
  return New;
}

const ir::Function *Entities::opaqueOperation() {
  const ir::Function *&Entry = Functions[nullptr];
  if (!Entry)
    Entry = Storage.keep(ir::Function{
        .Name = "call", .IsLibrary = true, .Result = &ir::VoidType});
  return Entry;
}

} // namespace cuplumb::frontend

bool cuplumb::isLoweredWithLoops(const FunctionDecl *F) {
  return model::vectorizes(frontend::plainName(F));
}
