#include "cuplumb/Driver/Parsing/NvccLeniency.h"
#include "cuplumb/Driver/Parsing/DeclarationRepair.h"
#include "cuplumb/Driver/Parsing/LooseMode.h"
#include "cuplumb/Driver/Parsing/TokenRepair.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cuplumb {

static bool isMadeForSharedMemory(const CXXRecordDecl &Record) {
  return !Record.isDependentContext() &&
         llvm::is_contained({"atomic", "barrier", "block_tile_memory", "latch",
                             "pipeline_shared_state"},
                            Record.getName()) &&
         Record.getASTContext().getSourceManager().isInSystemHeader(
             Record.getLocation()) &&
         !StringRef(Record.getQualifiedNameAsString()).starts_with("std::");
}

/// nvcc lets threadIdx and its kin be copied, and named on both sides.
static void makeOrdinary(CXXRecordDecl &BuiltIn) {
  for (CXXMethodDecl *Method : BuiltIn.methods()) {
    auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
    bool Copies = Constructor && Constructor->isCopyConstructor();
    if (Copies) {
      Method->setDeletedAsWritten(false);
      Method->setTrivial(true);
      Method->setAccess(AS_public);
    }
    if (Copies || Method->isStatic())
      Method->addAttr(CUDAHostAttr::CreateImplicit(BuiltIn.getASTContext()));
  }
}

/// All warnings are off, so these could only make errors that nvcc does not.
/// Libraries have thousands, each of which slows every later diagnostic.
static void ignoreDiagnosticPragmas(Preprocessor &PP) {
  for (StringRef Vendor : {"GCC", "clang"}) {
    auto *Nothing = new EmptyPragmaHandler("diagnostic");
    // A handler is removed by its name.
    PP.RemovePragmaHandler(Vendor, Nothing);
    PP.AddPragmaHandler(Vendor, Nothing);
  }
}

namespace {

class NvccLeniency : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override {
    Semantics = &S;
    ignoreDiagnosticPragmas(S.getPreprocessor());
    if (!S.getLangOpts().CUDA)
      return;
    // Only then may an `extern __shared__` variable have a size.
    const_cast<LangOptions &>(S.getLangOpts()).GPURelocatableDeviceCode = true;
    installDeclarationRepair(S);
    bool IsLoose = isLooseMode(S.getLangOpts());
    if (IsLoose)
      installLooseMode(S);
    S.getPreprocessor().setTokenWatcher(
        [&S, IsLoose, Repair = TokenRepair(S),
         ErrorsSeen = 0U](const Token &Current) mutable {
          unsigned Errors = S.getDiagnostics().getNumErrors();
          if (IsLoose && std::exchange(ErrorsSeen, Errors) != Errors)
            reviveSharedVariables(S);
          Repair.watch(Current);
        });
  }

  /// Clang holds back the errors of a `__host__ __device__` function, such as
  /// a call to the wrong side, until it knows that the function is emitted.
  /// nvcc only warns of those, and they leave the AST whole.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (isLooseMode(Semantics->getLangOpts()))
      for (Decl *D : Group)
        hideNewerGlobal(*Semantics, *D);
    Semantics->DeviceDeferredDiags.clear();
    return true;
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Record = dyn_cast<CXXRecordDecl>(Tag);
    if (!Record || !Record->getIdentifier())
      return;
    if (isMadeForSharedMemory(*Record))
      makeTrivial(*Record);
    if (Record->getName().starts_with("__cuda_builtin_"))
      makeOrdinary(*Record);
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
  /// A `__shared__` object is never constructed or destroyed. nvcc accepts the
  /// toolkit's types that are made for shared memory; Clang, only trivial ones.
  void makeTrivial(CXXRecordDecl &Record) {
    for (CXXConstructorDecl *Constructor : Record.ctors())
      if (Constructor->isDefaultConstructor())
        Constructor->setTrivial(true);
    if (CXXDestructorDecl *Destructor = Semantics->LookupDestructor(&Record))
      Destructor->setTrivial(true);
  }

  Sema *Semantics = nullptr;
};

} // namespace

bool isToleratedError(unsigned DiagnosticId) {
  static constexpr unsigned Tolerated[] = {
      diag::err_asm_invalid_escape,
      diag::err_missing_dependent_template_keyword,
      diag::err_attributes_not_allowed,
      diag::err_class_redeclared_with_different_access,
      diag::err_deduction_guide_target_attr,
      diag::err_param_default_argument_template_redecl,
      diag::err_pragma_attribute_no_pop_eof,
      diag::err_pragma_loop_compatibility,
      diag::err_pragma_loop_precedes_nonloop,
      diag::err_requires_positive_value,
      diag::err_template_kw_missing,
      diag::err_typecheck_invalid_restrict_not_pointer,
      diag::err_typename_missing,
      diag::err_typename_missing_template,
      diag::err_variable_object_no_init,
      diag::err_found_in_dependent_base,
      diag::err_not_found_by_two_phase_lookup};
  return llvm::is_contained(Tolerated, DiagnosticId);
}

std::unique_ptr<ASTConsumer> createNvccLeniency() {
  return std::make_unique<NvccLeniency>();
}

} // namespace cuplumb
