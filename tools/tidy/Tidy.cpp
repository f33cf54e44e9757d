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
  std::optional<std::vector<Finding>> Findings;
  /// One `alignas` may mend many findings, and is to be inserted once.
  std::set<std::pair<SourceLocation, std::string>> Mended;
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
    for (const Finding &F : *Shared->Findings)
      if (F.Check == Name)
        report(F);
  }

  void onEndOfTranslationUnit() override { *Shared = {}; }

private:
  std::vector<Finding> analyse(ASTContext &Context);
  void report(const Finding &F);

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

std::vector<Finding> Check::analyse(ASTContext &Context) {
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
  for (const FunctionDecl *Function : Results.Unfinished)
    diag(Function->getLocation(), UnfinishedRemark, DiagnosticIDs::Remark)
        << Function;
  return std::move(Results.Findings);
}

// --fix applies the edits of a warning, and only --fix-notes those of a note.
void Check::report(const Finding &F) {
  std::vector<FixItHint> SafeEdits;
  for (const Note &N : F.Notes)
    for (const FixItHint &Edit : N.Fix)
      if (N.FixIsSafe &&
          Shared->Mended.emplace(Edit.RemoveRange.getBegin(), Edit.CodeToInsert)
              .second)
        SafeEdits.push_back(Edit);

  diag(F.Location, "%0") << F.Message << F.Range << SafeEdits;
  for (const Note &N : F.Notes)
    diag(N.Location, "%0", DiagnosticIDs::Note)
        << N.Message << (N.FixIsSafe ? ArrayRef<FixItHint>() : ArrayRef(N.Fix));
}

static ClangTidyModuleRegistry::Add<Module>
    Registration("cuplumb", "Misaligned accesses and wrong copies in CUDA.");

} // namespace cuplumb
