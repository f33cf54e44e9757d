#include "AnalysisOptions.h"
#include "EarlyOutput.h"
#include "cuplumb/Report/Sources.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cuplumb {

/// The run goes on without a default folder that cannot be used.
Error AnalysisOptions::openCache() {
  uint64_t MaxBytes = uint64_t{std::max(1U, CacheMegabytes.getValue())} << 20;
  if (!CacheDirectory.empty())
    return Cache::open(CacheDirectory, MaxBytes).moveInto(Store);
  if (SmallString<128> Home; sys::path::cache_directory(Home))
    if (Error E =
            Cache::open(pathFrom(Home, "cuplumb"), MaxBytes).moveInto(Store))
      WithColor::warning(errs(), "cuplumb") << toString(std::move(E)) << '\n';
  return Error::success();
}

Expected<RunOptions> AnalysisOptions::prepare(const Scope &Named) {
  if (Error E = NoCache || FullParse ? Error::success() : openCache())
    return E;
  RunOptions Run;
  Run.Store = Store ? &*Store : nullptr;
  Run.ParsesInFull = FullParse;
  Run.Jobs = Jobs ? Jobs : hardware_concurrency().compute_thread_count();
  if (Timeout.getNumOccurrences())
    Run.Timeout = Timeout;
  if (Budget.getNumOccurrences())
    Run.Budget = std::max(1U, Budget.getValue());
  Scope Real = resolved(Named);
  Run.Named = Real.Paths.empty() ? std::vector{realPath(".")} : Real.Paths;
  if (!Real.Database.empty())
    Run.Named.push_back(Real.Database);
  Run.OnProgress = std::bind_front(&ProgressLine::show, ProgressLine());
  return Run;
}

Scope resolved(Scope Given) {
  for (std::string &Path : Given.Paths)
    Path = realPath(Path);
  sort(Given.Paths);
  if (!Given.Database.empty())
    Given.Database = realPath(Given.Database);
  return Given;
}

void printShortfalls(const Session &Done, ArrayRef<FileProblem> Problems,
                     bool IsAccepted) {
  for (const FileProblem &Problem : Problems)
    (IsAccepted ? WithColor::warning(errs(), "cuplumb")
                : WithColor::error(errs(), "cuplumb"))
        << escapeControls(displayPath(Problem.File) + " was " + Problem.Message)
        << '\n';
  for (const std::string &Reached : Done.Limits)
    WithColor::note(errs(), "cuplumb") << escapeControls(Reached) << '\n';
}

} // namespace cuplumb
