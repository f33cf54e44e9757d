#include "cuplumb/Project/NvccLeniency.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cuplumb {

namespace {

class NvccLeniency : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override { Semantics = &S; }

  /// Clang holds back the errors of a `__host__ __device__` function, such as
  /// a call to the wrong side, until it knows that the function is emitted.
  /// nvcc only warns of those, and they leave the AST whole.
  bool HandleTopLevelDecl(DeclGroupRef) override {
    Semantics->DeviceDeferredDiags.clear();
    return true;
  }

  /// These come from a precompiled header, before there is a Sema.
  void HandleInterestingDecl(DeclGroupRef) override {}

  /// Every user of a precompiled header would load all of these functions.
  void HandleTranslationUnit(ASTContext &) override {
    Semantics->DeclsToCheckForDeferredDiags.clear();
  }

private:
  Sema *Semantics = nullptr;
};

} // namespace

std::unique_ptr<ASTConsumer> createNvccLeniency() {
  return std::make_unique<NvccLeniency>();
}

} // namespace cuplumb
