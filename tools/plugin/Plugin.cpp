// The checks as warnings of a Clang build. The host pass answers for host code
// and the device passes for device code.

#include "InClang.h"
#include "Ledger.h"
#include "cuplumb/Report/Findings.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cuplumb {

static void reportError(DiagnosticsEngine &Engine, llvm::Error E) {
  Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Error, "cuplumb: %0"))
      << toString(std::move(E));
}

static void report(DiagnosticsEngine &Engine, const Diagnostic &F) {
  // Clang applies neither -w nor -Werror to a plugin's warnings.
  if (Engine.getIgnoreAllWarnings())
    return;
  auto Level = Engine.getWarningsAsErrors() ? DiagnosticsEngine::Error
                                            : DiagnosticsEngine::Warning;
  SourceManager &Sources = Engine.getSourceManager();
  Engine.Report(locate(F.Where, Sources),
                Engine.getCustomDiagID(Level, "%0 [%1]"))
      << F.Message << F.Check << rangeOf(F.Range, Sources);
  for (const DiagnosticNote &N : F.Notes)
    Engine.Report(locate(N.Where, Sources),
                  Engine.getCustomDiagID(DiagnosticsEngine::Note, "%0"))
        << N.Message << fixOf(N, Sources);
}

/// Device code is compiled for each architecture, and a `__host__ __device__`
/// function for the host too.
static void dropReportedByOtherPasses(std::vector<Diagnostic> &Findings,
                                      ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  std::string MainFile =
      SM.getBufferName(SM.getLocForStartOfFile(SM.getMainFileID())).str();
  Ledger Reported;
  llvm::erase_if(Findings, [&](const Diagnostic &F) {
    return !Reported.claim(MainFile + identityOf(F));
  });
  if (!Context.getLangOpts().CUDAIsDevice)
    Reported.close();
}

namespace {

class Consumer : public ASTConsumer {
public:
  explicit Consumer(std::string Globs) : Globs(std::move(Globs)) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    // The compiler's own errors come first; -Werror's leave the AST whole.
    if (Context.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    if (llvm::Error E = check(Context))
      reportError(Context.getDiagnostics(), std::move(E));
  }

private:
  llvm::Error check(ASTContext &Context) const;

  std::string Globs;
};

class Action : public PluginASTAction {
protected:
  /// Before code generation, so that -Werror leaves no object file.
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    for (StringRef Argument : Arguments) {
      if (!Argument.consume_front("checks=")) {
        reportError(
            Compiler.getDiagnostics(),
            llvm::createStringError(
                "unknown plugin argument '" + Argument +
                "'; the only one is -fplugin-arg-cuplumb-checks=GLOBS"));
        return false;
      }
      Globs += "," + Argument.str();
    }
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Consumer>(Globs);
  }

private:
  std::string Globs;
};

} // namespace

llvm::Error Consumer::check(ASTContext &Context) const {
  Expected<Config> Settings = configFor(Context);
  if (!Settings)
    return Settings.takeError();
  CheckSet Checks = CheckSet::defaults();
  if (llvm::Error E = Checks.apply(Settings->Checks + Globs))
    return E;

  auto [Findings, Remarks] =
      runConfiguredChecks(Context, Checks, *Settings, Sides::Own);
  if (Context.getLangOpts().CUDA)
    dropReportedByOtherPasses(Findings, Context);

  DiagnosticsEngine &Engine = Context.getDiagnostics();
  for (const Diagnostic &F : Findings)
    report(Engine, F);
  for (const DiagnosticNote &Remark : Remarks)
    Engine.Report(locate(Remark.Where, Context.getSourceManager()),
                  Engine.getCustomDiagID(DiagnosticsEngine::Remark, "%0"))
        << Remark.Message;
  return llvm::Error::success();
}

static FrontendPluginRegistry::Add<Action>
    Registration("cuplumb", "Misaligned accesses and wrong copies in CUDA.");

} // namespace cuplumb
