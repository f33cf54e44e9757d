#include "InClang.h"
#include "cuplumb/Driver/Config/Vendored.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Frontend/Frontend.h"
#include "cuplumb/Report/Placement.h"
#include "cuplumb/Report/Specificity.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb {

/// Empty if it is no file.
static std::string mainFileOf(const clang::ASTContext &Context) {
  const clang::SourceManager &SM = Context.getSourceManager();
  clang::OptionalFileEntryRef Main =
      SM.getFileEntryRefForID(SM.getMainFileID());
  if (!Main)
    return "";
  SmallString<256> Path = SM.getFileManager().getCanonicalName(*Main);
  SM.getFileManager().makeAbsolutePath(Path);
  return Path.str().str();
}

Expected<Config> configFor(const clang::ASTContext &Context) {
  std::string Main = mainFileOf(Context);
  return Main.empty() ? Config() : configFor(Main);
}

CheckResults runConfiguredChecks(clang::ASTContext &Context,
                                 const CheckSet &Checks, const Config &Settings,
                                 Sides Wanted) {
  std::string Main = mainFileOf(Context);
  StringRef Root = projectRootOf(Main);
  std::string Module = lowerToModule(
      Context, {.IsOwnHeader =
                    [&](StringRef Path) {
                      return isWithin(Path, Root) && !Settings.excludes(Path);
                    },
                .Models = Settings.Models});
  LinkOptions Options;
  if (Wanted == Sides::Own) {
    Options.ReportsDevice = Context.getLangOpts().CUDAIsDevice;
    Options.ReportsHost = !Options.ReportsDevice;
  }
  LinkUnit Unit{
      Main, {Module}, Settings.Budget.value_or(DefaultBudget), Checks};
  LinkServices InProcess;
  LinkResults Linked = link(Unit, Options, InProcess);

  VendoredCode Others({Main});
  CheckResults Results{toDiagnostics(
      Linked.Units[0].Findings, Context.getSourceManager(),
      [&](StringRef File) { return Others.contains(File, Main); })};
  erase_if(Results.Findings, [&](const Diagnostic &D) {
    return Settings.excludes(D.Where.File);
  });
  sortAndMerge(Results.Findings);
  dropLessSpecific(Results.Findings);
  moveToCauses(Results.Findings);
  for (const Shortfall &Each : Linked.Units[0].Shortfalls)
    Results.Remarks.push_back(
        {placeOf(Each.At),
         Each.Reached != analysis::Limit::Budget
             ? "cuplumb: " + describe(Each)
             : ("cuplumb's analysis of '" + Each.Function +
                "' stopped at its budget; raise 'budget' in .cuplumb.yaml")
                   .str()});
  return Results;
}

clang::CharSourceRange rangeOf(const Span &S, clang::SourceManager &Sources) {
  return clang::CharSourceRange::getCharRange(locate(S.Begin, Sources),
                                              locate(S.End, Sources));
}

std::vector<clang::FixItHint> fixOf(const DiagnosticNote &Note,
                                    clang::SourceManager &Sources) {
  std::vector<clang::FixItHint> Hints;
  Hints.reserve(Note.Fix.size());
  for (const Edit &Each : Note.Fix)
    Hints.push_back(clang::FixItHint::CreateReplacement(
        rangeOf(Each.Replaced, Sources), Each.Text));
  return Hints;
}

} // namespace cuplumb
