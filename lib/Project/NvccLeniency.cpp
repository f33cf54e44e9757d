#include "cuplumb/Project/NvccLeniency.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace cuplumb {

static bool isMadeForSharedMemory(const CXXRecordDecl &Record) {
  return Record.getIdentifier() && !Record.isDependentContext() &&
         llvm::is_contained({"atomic", "barrier", "block_tile_memory", "latch",
                             "pipeline_shared_state"},
                            Record.getName()) &&
         Record.getASTContext().getSourceManager().isInSystemHeader(
             Record.getLocation()) &&
         !StringRef(Record.getQualifiedNameAsString()).starts_with("std::");
}

namespace {

/// Clang takes `this->StaticMember` for a constant, as nvcc does, only in its
/// mode for MSVC. That mode would break the system headers, so it is on only
/// while the body of a user's function template is instantiated.
class StaticMembersThroughThis : public TemplateInstantiationCallback {
public:
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  void atTemplateBegin(const Sema &S,
                       const Sema::CodeSynthesisContext &Step) override {
    bool IsUsersBody =
        Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation &&
        isa_and_present<FunctionDecl>(Step.Entity) &&
        !S.getSourceManager().isInSystemHeader(Step.Entity->getLocation());
    Enclosing.push_back(S.getLangOpts().MSVCCompat);
    setMode(S, IsUsersBody);
  }

  void atTemplateEnd(const Sema &S,
                     const Sema::CodeSynthesisContext &) override {
    setMode(S, !Enclosing.empty() && Enclosing.pop_back_val());
  }

private:
  static void setMode(const Sema &S, bool IsOn) {
    const_cast<LangOptions &>(S.getLangOpts()).MSVCCompat = IsOn;
  }

  SmallVector<bool> Enclosing;
};

class NvccLeniency : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override {
    Semantics = &S;
    // nvcc's commands never ask for C++23; it marks a second, looser try.
    if (S.getLangOpts().CUDA && S.getLangOpts().CPlusPlus23)
      S.TemplateInstCallbacks.push_back(
          std::make_unique<StaticMembersThroughThis>());
  }

  /// Clang holds back the errors of a `__host__ __device__` function, such as
  /// a call to the wrong side, until it knows that the function is emitted.
  /// nvcc only warns of those, and they leave the AST whole.
  bool HandleTopLevelDecl(DeclGroupRef) override {
    Semantics->DeviceDeferredDiags.clear();
    return true;
  }

  /// A `__shared__` object is never constructed or destroyed. nvcc accepts the
  /// toolkit's types that are made for shared memory; Clang, only trivial ones.
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Record = dyn_cast<CXXRecordDecl>(Tag);
    if (!Record || !isMadeForSharedMemory(*Record))
      return;
    for (CXXConstructorDecl *Constructor : Record->ctors())
      if (Constructor->isDefaultConstructor())
        Constructor->setTrivial(true);
    if (CXXDestructorDecl *Destructor = Semantics->LookupDestructor(Record))
      Destructor->setTrivial(true);
  }

  /// These come from a precompiled header, before there is a Sema.
  void HandleInterestingDecl(DeclGroupRef) override {}

  /// These lists serve warnings and held-back errors. Every user of a
  /// precompiled header would load all the declarations in them.
  void HandleTranslationUnit(ASTContext &) override {
    Semantics->DeclsToCheckForDeferredDiags.clear();
    Semantics->UndefinedButUsed.clear();
    Semantics->UnusedLocalTypedefNameCandidates.clear();
    auto &Unused = Semantics->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
  }

private:
  Sema *Semantics = nullptr;
};

} // namespace

bool isToleratedError(unsigned DiagnosticId) {
  static constexpr unsigned Tolerated[] = {
      diag::err_missing_dependent_template_keyword,
      diag::err_template_kw_missing,
      diag::err_typename_missing,
      diag::err_typename_missing_template,
      diag::err_found_in_dependent_base,
      diag::err_not_found_by_two_phase_lookup};
  return llvm::is_contained(Tolerated, DiagnosticId);
}

bool isRelaxedInCxx23(unsigned DiagnosticId) {
  static constexpr unsigned Relaxed[] = {
      diag::err_constexpr_local_var_non_literal_type,
      diag::err_constexpr_non_literal_param,
      diag::err_constexpr_non_literal_return,
      diag::err_constexpr_var_requires_const_init,
      diag::err_constexpr_if_condition_expression_is_not_constant,
      diag::err_expr_not_cce,
      diag::err_static_assert_expression_is_not_constant};
  return llvm::is_contained(Relaxed, DiagnosticId);
}

std::unique_ptr<ASTConsumer> createNvccLeniency() {
  return std::make_unique<NvccLeniency>();
}

} // namespace cuplumb
