#include "cuplumb/Driver/Parsing/UserReach.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using llvm::any_of;

namespace cuplumb {

bool UserReach::isLibrary(const Decl *D) const {
  return D->getLocation().isInvalid() ||
         Sources.isInSystemHeader(D->getLocation());
}

bool UserReach::involvesUser(QualType Written) {
  const Type *T = Written.getCanonicalType().getTypePtr();
  if (const TagDecl *Tag = T->getAsTagDecl())
    return involvesUser(Tag);
  if (const auto *Member = dyn_cast<MemberPointerType>(T))
    if (const CXXRecordDecl *Class = Member->getMostRecentCXXRecordDecl();
        Class && involvesUser(Class))
      return true;
  if (QualType Pointee = T->getPointeeType(); !Pointee.isNull())
    return involvesUser(Pointee);
  if (const auto *Array = dyn_cast<ArrayType>(T))
    return involvesUser(Array->getElementType());
  if (const auto *Function = dyn_cast<FunctionProtoType>(T))
    return involvesUser(Function->getReturnType()) ||
           any_of(Function->param_types(),
                  [&](QualType Each) { return involvesUser(Each); });
  const auto *Dependent = dyn_cast<TemplateSpecializationType>(T);
  return Dependent &&
         (involvesUser(TemplateArgument(Dependent->getTemplateName())) ||
          involvesUser(Dependent->template_arguments()));
}

bool UserReach::involvesUser(ArrayRef<TemplateArgument> Arguments) {
  return any_of(Arguments, [&](const TemplateArgument &A) {
    switch (A.getKind()) {
    case TemplateArgument::Type:
      return involvesUser(A.getAsType());
    case TemplateArgument::Declaration:
      return involvesUser(A.getAsDecl());
    case TemplateArgument::Template:
    case TemplateArgument::TemplateExpansion: {
      const TemplateDecl *Named =
          A.getAsTemplateOrTemplatePattern().getAsTemplateDecl();
      return Named && !isa<TemplateTemplateParmDecl>(Named) &&
             involvesUser(Named);
    }
    case TemplateArgument::Pack:
      return involvesUser(A.pack_elements());
    case TemplateArgument::Integral:
    case TemplateArgument::NullPtr:
    case TemplateArgument::StructuralValue:
      return involvesUser(A.getNonTypeTemplateArgumentType());
    default:
      return false;
    }
  });
}

bool UserReach::involvesUser(const Decl *D) {
  if (isa<NamespaceDecl, TranslationUnitDecl, LinkageSpecDecl>(D))
    return false;
  if (auto Found = Known.find(D); Found != Known.end())
    return Found->second;
  const auto *Function = dyn_cast<FunctionDecl>(D);
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
  const TemplateArgumentList *Arguments =
      Function ? Function->getTemplateSpecializationArgs()
      : Class  ? &Class->getTemplateArgs()
               : nullptr;
  // A friend belongs to the class that defines it.
  bool Result = !isLibrary(D) ||
                (Arguments && involvesUser(Arguments->asArray())) ||
                involvesUser(cast<Decl>(D->getLexicalDeclContext())) ||
                involvesUser(cast<Decl>(D->getDeclContext()));
  return Known[D] = Result;
}

bool UserReach::isOpenToLibraries(const FunctionDecl *F) {
  if (!F->isTemplated() || F->hasAttr<CUDAGlobalAttr>())
    return false;
  if (isa<CXXMethodDecl>(F)) {
    const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(
        cast<CXXMethodDecl>(F)->getParent());
    return Special && isLibrary(Special->getSpecializedTemplate()) &&
           !involvesUser(Special->getTemplateArgs().asArray());
  }
  if (F->getFriendObjectKind() ||
      any_of(F->parameters(),
             [&](const ParmVarDecl *P) { return involvesUser(P->getType()); }))
    return false;
  const DeclContext *Home = F->getEnclosingNamespaceContext();
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(Home))
    return isLibrary(Namespace->getFirstDecl());
  // CUDA's vector types lead to the global namespace, and a library calls only
  // the names that it knows.
  auto Declares = [&](const DeclContext *Scope) {
    return any_of(Scope->lookup(F->getDeclName()),
                  [&](const NamedDecl *D) { return isLibrary(D); });
  };
  return F->isOverloadedOperator() || Declares(Home) ||
         any_of(Home->lookup(&F->getASTContext().Idents.get("std")),
                [&](const NamedDecl *D) {
                  return isa<NamespaceDecl>(D) &&
                         Declares(cast<NamespaceDecl>(D));
                });
}

bool UserReach::holdsOpenTemplate(const Decl *D) {
  if (!isa<NamespaceDecl, LinkageSpecDecl>(D) && isLibrary(D))
    return false;
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    return Template->getTemplatedDecl() &&
           holdsOpenTemplate(Template->getTemplatedDecl());
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return (F->isThisDeclarationADefinition() || F->hasSkippedBody()) &&
           isOpenToLibraries(F);
  return isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D) &&
         any_of(cast<DeclContext>(D)->noload_decls(),
                [&](const Decl *Member) { return holdsOpenTemplate(Member); });
}

} // namespace cuplumb
