#include "InClang.h"
#include "cuplumb/Report/Findings.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace cuplumb {

Expected<Config> configFor(const clang::ASTContext &Context) {
  const clang::SourceManager &SM = Context.getSourceManager();
  clang::OptionalFileEntryRef Main =
      SM.getFileEntryRefForID(SM.getMainFileID());
  if (!Main)
    return Config();
  SmallString<256> Path = SM.getFileManager().getCanonicalName(*Main);
  SM.getFileManager().makeAbsolutePath(Path);
  return configFor(Path);
}

CheckResults runConfiguredChecks(clang::ASTContext &Context,
                                 const CheckSet &Checks, const Config &Settings,
                                 Sides Wanted) {
  AnalysisOptions Options;
  Options.Models = Settings.Models;
  Options.Budget = Settings.Budget.value_or(Options.Budget);
  if (Wanted == Sides::Own) {
    Options.DeviceCode = Context.getLangOpts().CUDAIsDevice;
    Options.HostCode = !Options.DeviceCode;
  }
  CheckResults Results = runChecks(Context, Checks, Options);
  erase_if(Results.Findings, [&](const Finding &F) {
    return Settings.excludes(toDiagnostic(F, Context).Where.File);
  });
  dropSuppressed(Results.Findings, Context);
  sortAndMerge(Results.Findings, Context);
  return Results;
}

} // namespace cuplumb
