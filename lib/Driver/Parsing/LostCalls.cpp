#include "cuplumb/Driver/Parsing/LostCalls.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuplumb {

/// What a host function instantiates of device functions never runs.
static bool isHostsTemplate(const NamedDecl *Candidate) {
  const FunctionDecl *F = Candidate->getUnderlyingDecl()->getAsFunction();
  return F && F->getTemplatedKind() != FunctionDecl::TK_NonTemplate &&
         (!F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAHostAttr>());
}

/// Clang keeps the type of a failed call if all its candidates agree on it.
static bool lostItsType(const Stmt *S) {
  const auto *E = dyn_cast_if_present<Expr>(S);
  return E && E->containsErrors() && E->isTypeDependent();
}

static const Expr *findIn(const Stmt *S, bool IsAbandoned) {
  if (!S)
    return nullptr;
  if (const auto *Callee = dyn_cast<OverloadExpr>(S);
      Callee && IsAbandoned && any_of(Callee->decls(), isHostsTemplate))
    return Callee;
  if (isa<CXXDependentScopeMemberExpr>(S) && lostItsType(S))
    return cast<Expr>(S);
  bool Abandons = isa<RecoveryExpr>(S) || any_of(S->children(), lostItsType);
  for (const Stmt *Part : S->children())
    if (const Expr *Lost = findIn(Part, Abandons))
      return Lost;
  return nullptr;
}

const Expr *findLostCall(const FunctionDecl &F) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (const CXXCtorInitializer *Each : Constructor->inits())
      if (const Expr *Lost = findIn(Each->getInit(), /*IsAbandoned=*/false))
        return Lost;
  return findIn(F.getBody(), /*IsAbandoned=*/false);
}

void reportLostBody(DiagnosticsEngine &Errors, const FunctionDecl &F) {
  Errors.Report(F.getLocation(),
                Errors.getCustomDiagID(DiagnosticsEngine::Error,
                                       "Clang cannot read the body of %q0"))
      << &F;
}

} // namespace cuplumb
