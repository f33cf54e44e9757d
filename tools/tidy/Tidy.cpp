// The checks as a clang-tidy module. clang-tidy itself chooses the checks
// and applies the fixes.

#include "InClang.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include <set>

using namespace clang;
using namespace clang::tidy;

namespace cuplumb {
namespace {

/// clang-tidy makes an object for each check, and these share one analysis.
struct Analysis {
  CheckSet Enabled;
  std::optional<std::vector<Diagnostic>> Findings;
  /// One `alignas` may fix many findings, and is to be inserted once.
  std::set<Edit> Applied;
};

class Check : public ClangTidyCheck {
public:
  Check(StringRef Name, ClangTidyContext *Context,
        std::shared_ptr<Analysis> Shared)
      : ClangTidyCheck(Name, Context), Name(Name), Shared(std::move(Shared)) {}

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Shared->Enabled.set(Name, true);
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    if (!Shared->Findings)
      Shared->Findings = analyse(*Result.Context);
    for (const Diagnostic &F : *Shared->Findings)
      if (F.Check == Name)
        report(F, *Result.SourceManager);
  }

  void onEndOfTranslationUnit() override { *Shared = {}; }

private:
  std::vector<Diagnostic> analyse(ASTContext &Context);
  void report(const Diagnostic &F, SourceManager &Sources);

  std::string Name;
  std::shared_ptr<Analysis> Shared;
};

class Module : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    auto Shared = std::make_shared<Analysis>();
    for (const CheckInfo &Info : allChecks())
      Factories.registerCheckFactory(
          Info.Name, [Shared](StringRef Name, ClangTidyContext *Context) {
            return std::make_unique<Check>(Name, Context, Shared);
          });
  }
};

} // namespace

std::vector<Diagnostic> Check::analyse(ASTContext &Context) {
  Expected<Config> Settings = configFor(Context);
  if (!Settings) {
    configurationDiag("%0", DiagnosticIDs::Error)
        << toString(Settings.takeError());
    return {};
  }
  // clang-tidy parses one side of a CUDA file, which has to speak for both
  // unless the command says that the other gets a parse too.
  bool EachSide = Context.Idents.get("CUPLUMB_EACH_SIDE").hasMacroDefinition();
  CheckResults Results = runConfiguredChecks(
      Context, Shared->Enabled, *Settings, EachSide ? Sides::Own : Sides::Both);
  for (const DiagnosticNote &Remark : Results.Remarks)
    diag(locate(Remark.Where, Context.getSourceManager()), "%0",
         DiagnosticIDs::Remark)
        << Remark.Message;
  return std::move(Results.Findings);
}

// --fix applies the edits of a warning, and only --fix-notes those of a note.
void Check::report(const Diagnostic &F, SourceManager &Sources) {
  std::vector<FixItHint> SafeEdits;
  for (const DiagnosticNote &N : F.Notes)
    if (N.FixIsSafe && !N.Fix.empty() &&
        Shared->Applied.insert(N.Fix.front()).second)
      llvm::append_range(SafeEdits, fixOf(N, Sources));

  diag(locate(F.Where, Sources), "%0")
      << F.Message << rangeOf(F.Range, Sources) << SafeEdits;
  for (const DiagnosticNote &N : F.Notes)
    diag(locate(N.Where, Sources), "%0", DiagnosticIDs::Note)
        << N.Message
        << (N.FixIsSafe ? std::vector<FixItHint>() : fixOf(N, Sources));
}

static ClangTidyModuleRegistry::Add<Module>
    Registration("cuplumb", "Misaligned accesses and wrong copies in CUDA.");

} // namespace cuplumb
