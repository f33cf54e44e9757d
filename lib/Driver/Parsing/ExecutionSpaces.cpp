#include "cuplumb/Driver/Parsing/ExecutionSpaces.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuplumb {

/// A set of the attributes that were written.
enum Spaces : unsigned { Bare = 0, Host = 1, Device = 2, Kernel = 4 };

template <typename Attribute> static bool isWritten(const FunctionDecl *F) {
  const auto *Found = F->getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

static unsigned spacesOf(const FunctionDecl *F) {
  return isWritten<CUDAHostAttr>(F) * Host |
         isWritten<CUDADeviceAttr>(F) * Device |
         isWritten<CUDAGlobalAttr>(F) * Kernel;
}

static unsigned orHost(unsigned Written) { return Written ? Written : Host; }

template <typename Attribute> static void write(FunctionDecl *F) {
  if (isWritten<Attribute>(F))
    return;
  F->dropAttr<Attribute>();
  auto *New = Attribute::CreateImplicit(F->getASTContext(), F->getLocation());
  New->setImplicit(false);
  F->addAttr(New);
}

static void addSpaces(FunctionDecl *F, unsigned Wanted) {
  if (Wanted & Kernel)
    return write<CUDAGlobalAttr>(F);
  if (Wanted & Host)
    write<CUDAHostAttr>(F);
  if (Wanted & Device)
    write<CUDADeviceAttr>(F);
}

bool namesExecutionSpace(const FunctionDecl *F) { return spacesOf(F) != Bare; }

void mergeExecutionSpaces(Sema &S, FunctionDecl *New,
                          ArrayRef<FunctionDecl *> Earlier, bool Specializes) {
  unsigned Own = spacesOf(New);
  if (Earlier.empty() || any_of(Earlier, [&](const FunctionDecl *Old) {
        return orHost(spacesOf(Old)) == orHost(Own);
      }))
    return;
  FunctionDecl *Old = Earlier.front();
  unsigned Theirs = spacesOf(Old);
  if (Specializes && Own == Bare)
    return addSpaces(New, Theirs);
  // Code for Clang may have a function for each side, and its headers do.
  unsigned Both = orHost(Own) | orHost(Theirs);
  bool MayOverload = orHost(Own) != Both && orHost(Theirs) != Both &&
                     !New->getQualifier() && !Specializes &&
                     (Old->isDefined() || (Own != Bare && Theirs != Bare));
  if (MayOverload || (Both & Kernel) ||
      (!Specializes &&
       S.getSourceManager().isInSystemHeader(Old->getLocation())))
    return;
  addSpaces(New, Both);
  for (FunctionDecl *Each : Old->redecls())
    addSpaces(Each, Both);
}

/// A dependent base may have them.
static bool hasVirtualsInBases(const CXXRecordDecl *Class) {
  return any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
    const CXXRecordDecl *Known = Base.getType()->getAsCXXRecordDecl();
    return !Known || !Known->hasDefinition() || Known->isPolymorphic();
  });
}

void openToBothSides(FunctionDecl *F, ArrayRef<FunctionDecl *> Earlier) {
  // Redeclarations and overriders have to agree.
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (F->hasAttr<CUDAGlobalAttr>() || isLambdaCallOperator(F) ||
      (Earlier.empty() && Method && !isa<CXXConstructorDecl>(F) &&
       !Method->isStatic() &&
       (Method->isVirtualAsWritten() ||
        hasVirtualsInBases(Method->getParent()))))
    return;
  if (Earlier.empty() ? !F->isInlined() && !F->isTemplated()
                      : !Earlier[0]->hasAttr<CUDAHostAttr>() ||
                            !Earlier[0]->hasAttr<CUDADeviceAttr>())
    return;
  // Or else the analysis would take it for a device function.
  if (spacesOf(F) == Bare && !F->isConstexpr())
    write<CUDAHostAttr>(F);
  if (!F->hasAttr<CUDAHostAttr>())
    F->addAttr(CUDAHostAttr::CreateImplicit(F->getASTContext()));
  if (!F->hasAttr<CUDADeviceAttr>())
    F->addAttr(CUDADeviceAttr::CreateImplicit(F->getASTContext()));
}

static const FunctionDecl *outerFunction(const Sema &S) {
  return S.CurContext ? S.getCurFunctionDecl(/*AllowLambda=*/false) : nullptr;
}

bool isOtherSidesError(const Sema &S, unsigned DiagnosticId) {
  // nvcc preprocesses all code for both sides. Besides, the directives after a
  // function are run before the parser leaves it.
  if (DiagnosticId >= diag::DIAG_START_LEX &&
      DiagnosticId < diag::DIAG_START_PARSE)
    return false;
  const FunctionDecl *Outer = outerFunction(S);
  unsigned Written = Outer ? spacesOf(Outer) : Bare;
  if (Written == (Host | Device))
    return DiagnosticId == diag::err_ref_bad_target;
  return !S.getLangOpts().CUDAIsDevice && (Written & (Device | Kernel));
}

const FunctionDecl *hostCallerOnDeviceSide(const Sema &S) {
  const FunctionDecl *Outer = outerFunction(S);
  // An instantiation would lose its body, and with it the kernels it launches.
  if (!Outer || !S.getLangOpts().CUDAIsDevice || S.inTemplateInstantiation() ||
      Outer->hasAttr<CUDADeviceAttr>() || Outer->hasAttr<CUDAGlobalAttr>())
    return nullptr;
  return Outer;
}

} // namespace cuplumb
