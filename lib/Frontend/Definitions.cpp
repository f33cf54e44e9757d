#include "Definitions.h"
#include "Entities.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuplumb::frontend {
namespace {

class Collector {
public:
  Collector(ASTContext &Context, Sites &Places, const FrontendOptions &Options)
      : Context(Context), Places(Places), Options(Options) {}

  void visit(Decl *D);
  void visitMembers(const DeclContext *Scope) {
    for (Decl *Member : Scope->decls())
      visit(Member);
  }

  void dropCandidatesOfConstants();

  OwnDefinitions Found;

private:
  bool isInOwnFile(const Decl *D);
  void visitFunction(const FunctionDecl *F);
  void visitVariable(const VarDecl *D);
  void keepFunctionsIn(const APValue &Table);

  ASTContext &Context;
  Sites &Places;
  const FrontendOptions &Options;
  llvm::DenseMap<const ir::SourceFile *, bool> IsOwn;
  SmallVector<const Stmt *> ConstantCode;
  /// The values of the device's variables, which may name functions.
  SmallVector<const APValue *> Tables;
};

} // namespace

bool Collector::isInOwnFile(const Decl *D) {
  if (Places.isInMainFile(D->getLocation()))
    return true;
  const ir::SourceFile *File = Places.fileOf(D->getLocation());
  auto [Entry, IsNew] = IsOwn.try_emplace(File);
  if (IsNew)
    Entry->second =
        File && Options.IsOwnHeader && Options.IsOwnHeader(File->Path);
  return Entry->second;
}

/// A constant may choose among instantiations. Those that it passes over are
/// never compiled, and the others are lowered with the code that uses them.
void Collector::dropCandidatesOfConstants() {
  llvm::DenseSet<const FunctionDecl *> Candidates;
  while (!ConstantCode.empty()) {
    const Stmt *S = ConstantCode.pop_back_val();
    if (!S)
      continue;
    llvm::append_range(ConstantCode, S->children());
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    const auto *F = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
    if (F && F->getPointOfInstantiation() == Name->getLocation() &&
        mayBeCandidateOfConstant(F) && Candidates.insert(F).second)
      ConstantCode.push_back(F->getBody());
  }
  Found.Functions.remove_if(
      [&](const FunctionDecl *F) { return Candidates.contains(F); });
  for (const APValue *Table : Tables)
    keepFunctionsIn(*Table);
}

void Collector::keepFunctionsIn(const APValue &Table) {
  if (const FunctionDecl *F = functionIn(Table);
      F && mayBeCandidateOfConstant(F))
    Found.Functions.insert(F);
  for (unsigned I = 0; Table.isArray() && I < Table.getArrayInitializedElts();
       ++I)
    keepFunctionsIn(Table.getArrayInitializedElt(I));
  for (unsigned I = 0; Table.isStruct() && I < Table.getStructNumBases(); ++I)
    keepFunctionsIn(Table.getStructBase(I));
  for (unsigned I = 0; Table.isStruct() && I < Table.getStructNumFields(); ++I)
    keepFunctionsIn(Table.getStructField(I));
}

void Collector::visitVariable(const VarDecl *D) {
  if (D->isInvalidDecl() || D->isTemplated() ||
      !D->isThisDeclarationADefinition() || !isInOwnFile(D))
    return;
  Found.Variables.push_back(D);
  if (D->getInit() && !D->getInit()->isValueDependent() &&
      !D->getType()->getBaseElementTypeUnsafe()->isArithmeticType() &&
      (D->hasAttr<CUDADeviceAttr>() || D->hasAttr<CUDAConstantAttr>()))
    if (const APValue *Value = D->evaluateValue())
      Tables.push_back(Value);
}

void Collector::visitFunction(const FunctionDecl *F) {
  if (F->isInvalidDecl() && F->isReferenced() && !F->isDependentContext() &&
      (sideOf(F) == ir::Side::Device ? Options.DeviceCode : Options.HostCode))
    Found.Broken.push_back(F);
  if (!F->doesThisDeclarationHaveABody() || F->isDependentContext() ||
      F->isInvalidDecl() || F->isImplicit() || F->isDefaulted() ||
      F->isConsteval())
    return;
  if (computesConstant(F))
    return ConstantCode.push_back(F->getBody());
  // Of other projects' headers, only what is compiled into this object counts.
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  bool MayBeCalledUnseen =
      F->isUsed() &&
      (F->hasAttr<CUDAGlobalAttr>() || F->getOverloadedOperator() == OO_Call ||
       (Method && Method->isVirtual()));
  auto IsEmitted = [&] {
    if (F->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
      return false;
    GVALinkage Linkage = Context.GetGVALinkageForFunction(F);
    return Linkage == GVA_StrongExternal || Linkage == GVA_StrongODR;
  };
  if (MayBeCalledUnseen || isInOwnFile(F) || IsEmitted())
    Found.Functions.insert(F);
}

void Collector::visit(Decl *D) {
  if (D->getLocation().isInvalid() ||
      Context.getSourceManager().isInSystemHeader(D->getLocation()))
    return;
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    visitFunction(F);
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    visitVariable(Variable);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      for (const FunctionDecl *Instance : Template->specializations())
        visitFunction(Instance->getDefinition() ? Instance->getDefinition()
                                                : Instance);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    if (!Template->isCanonicalDecl())
      return;
    for (ClassTemplateSpecializationDecl *Instance :
         Template->specializations()) {
      if (Instance->getSpecializationKind() == TSK_ImplicitInstantiation &&
          isInOwnFile(Instance))
        Found.Instances.push_back(Instance);
      visitMembers(Instance);
    }
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (NamedDecl *Declared = Friend->getFriendDecl())
      visit(Declared);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D) &&
             !isa<ClassTemplateSpecializationDecl>(D)) {
    visitMembers(cast<DeclContext>(D));
  }
}

OwnDefinitions findOwnDefinitions(ASTContext &Context, Sites &Places,
                                  const FrontendOptions &Options) {
  Collector Definitions(Context, Places, Options);
  for (Decl *Top : Context.getTraversalScope()) {
    if (const auto *Unit = dyn_cast<TranslationUnitDecl>(Top))
      Definitions.visitMembers(Unit);
    else
      Definitions.visit(Top);
  }
  Definitions.dropCandidatesOfConstants();
  return std::move(Definitions.Found);
}

} // namespace cuplumb::frontend

bool cuplumb::computesConstant(const FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return F->isConstexpr() && F->isTemplateInstantiation() &&
         (!Method || Method->isStatic()) &&
         none_of(F->parameters(), [](const ParmVarDecl *P) {
           return P->getType()->isPointerType();
         });
}

bool cuplumb::mayBeCandidateOfConstant(const FunctionDecl *F) {
  return F->getTemplateSpecializationKind() == TSK_ImplicitInstantiation &&
         !isa<CXXMethodDecl>(F) && !F->hasAttr<CUDAGlobalAttr>() &&
         frontend::sideOf(F) == ir::Side::Device;
}

std::vector<const FunctionDecl *>
cuplumb::findBrokenFunctions(ASTContext &Context,
                             const FrontendOptions &Options) {
  ir::Arena Storage;
  frontend::Sites Places(Context, Storage);
  return findOwnDefinitions(Context, Places, Options).Broken;
}
