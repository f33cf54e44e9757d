#include "cuplumb/Driver/Parsing/LooseMode.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace cuplumb {

bool isLooseMode(const LangOptions &Options) {
  return Options.CUDA && Options.CPlusPlus23;
}

bool callsForLooseMode(unsigned DiagnosticId) {
  static constexpr unsigned Errors[] = {
      diag::err_constexpr_if_condition_expression_is_not_constant,
      diag::err_constexpr_local_var_non_literal_type,
      diag::err_constexpr_non_literal_param,
      diag::err_constexpr_non_literal_return,
      diag::err_constexpr_var_requires_const_init,
      diag::err_expr_not_cce,
      diag::err_shared_var_init,
      diag::err_static_assert_expression_is_not_constant,
      diag::err_typecheck_cond_incompatible_operands,
      diag::note_ovl_candidate_bad_target};
  return llvm::is_contained(Errors, DiagnosticId);
}

bool isRepairedInLooseMode(unsigned DiagnosticId) {
  return DiagnosticId == diag::err_shared_var_init;
}

static LangOptions &optionsOf(const Sema &S) {
  return const_cast<LangOptions &>(S.getLangOpts());
}

/// Turns the attribute From into To on the static variables of a function and
/// of its lambdas. Only the stand-in that this file adds is implicit.
template <typename From, typename To>
static void exchangeAttribute(const DeclContext &Scope, bool FromIsImplicit) {
  for (Decl *D : Scope.decls()) {
    if (const auto *Inner = dyn_cast<DeclContext>(D))
      exchangeAttribute<From, To>(*Inner, FromIsImplicit);
    auto *Variable = dyn_cast<VarDecl>(D);
    const From *Old = Variable && Variable->isStaticLocal()
                          ? Variable->getAttr<From>()
                          : nullptr;
    if (!Old || Old->isImplicit() != FromIsImplicit)
      continue;
    To *New = To::CreateImplicit(D->getASTContext(), Old->getRange());
    New->setImplicit(!FromIsImplicit);
    Variable->dropAttr<From>();
    Variable->addAttr(New);
  }
}

namespace {

/// While the body of a user's function template is instantiated:
///
/// - Clang's mode for MSVC is on, the only one in which `this->StaticMember` is
///   a constant. It would break the system headers.
/// - `__shared__` variables pass for `__device__` ones, which may have a
///   constructor. nvcc warns of such a constructor and does not run it.
class LooseBodies : public TemplateInstantiationCallback {
public:
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  void atTemplateBegin(const Sema &S,
                       const Sema::CodeSynthesisContext &Step) override {
    const FunctionDecl *Pattern = usersPattern(S, Step);
    Enclosing.push_back(S.getLangOpts().MSVCCompat);
    optionsOf(S).MSVCCompat = Pattern != nullptr;
    if (Pattern)
      exchangeAttribute<CUDASharedAttr, CUDADeviceAttr>(*Pattern, false);
  }

  void atTemplateEnd(const Sema &S,
                     const Sema::CodeSynthesisContext &Step) override {
    optionsOf(S).MSVCCompat = !Enclosing.empty() && Enclosing.pop_back_val();
    if (const FunctionDecl *Pattern = usersPattern(S, Step))
      for (const FunctionDecl *F :
           {Pattern, static_cast<const FunctionDecl *>(Step.Entity)})
        exchangeAttribute<CUDADeviceAttr, CUDASharedAttr>(*F, true);
  }

private:
  static const FunctionDecl *
  usersPattern(const Sema &S, const Sema::CodeSynthesisContext &Step) {
    const auto *Instance = dyn_cast_if_present<FunctionDecl>(Step.Entity);
    if (Step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation ||
        !Instance ||
        S.getSourceManager().isInSystemHeader(Instance->getLocation()))
      return nullptr;
    return Instance->getTemplateInstantiationPattern();
  }

  SmallVector<bool> Enclosing;
};

} // namespace

void hideNewerGlobal(Sema &S, Decl &D) {
  // It is the one name that <math.h> has gained since C++17.
  auto *Using = dyn_cast<UsingDecl>(&D);
  if (Using && Using->getIdentifier() && Using->getName() == "lerp" &&
      S.getSourceManager().isInSystemHeader(Using->getLocation()))
    for (UsingShadowDecl *Shadow : to_vector(Using->shadows()))
      S.HideUsingShadowDecl(S.TUScope, Shadow);
}

void reviveSharedVariables(Sema &S) {
  if (!S.CurContext)
    return;
  for (Decl *D : S.CurContext->noload_decls())
    if (auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Variable->hasAttr<CUDASharedAttr>() &&
        isa_and_present<CXXConstructExpr>(Variable->getInit()))
      Variable->setInvalidDecl(false);
}

void installLooseMode(Sema &S) {
  optionsOf(S).GPUAllowDeviceInit = true;
  S.TemplateInstCallbacks.push_back(std::make_unique<LooseBodies>());
}

} // namespace cuplumb
