// The options that say how much an analysis may use, and what it says about
// itself, which `cuplumb check` and `cuplumb contracts` share.

#ifndef CUPLUMB_TOOLS_ANALYSISOPTIONS_H
#define CUPLUMB_TOOLS_ANALYSISOPTIONS_H

#include "ProjectOptions.h"
#include "cuplumb/Driver/Session.h"

namespace cuplumb {

class AnalysisOptions {
public:
  explicit AnalysisOptions(llvm::cl::OptionCategory &Category) : In(Category) {}

  /// Opens the cache, which the result points to.
  llvm::Expected<RunOptions> prepare(const Scope &Named);

private:
  llvm::Error openCache();

  llvm::cl::cat In;
  llvm::cl::opt<unsigned> Jobs{
      "j", llvm::cl::Prefix, llvm::cl::value_desc("jobs"), In,
      llvm::cl::desc(
          "How many jobs to run at once (default: one a processor)")};
  llvm::cl::alias LongJobs{"jobs", llvm::cl::aliasopt(Jobs),
                           llvm::cl::desc("The same as -j")};
  llvm::cl::opt<unsigned> Timeout{
      "timeout", llvm::cl::value_desc("seconds"), In,
      llvm::cl::desc(
          "Time for one side of a file; 0 for no limit (default: 300)")};
  llvm::cl::opt<unsigned> Budget{
      "budget", llvm::cl::value_desc("steps"), In,
      llvm::cl::desc(
          "Expressions to evaluate from one function before giving up")};
  llvm::cl::opt<bool> NoCache{
      "no-cache", In, llvm::cl::desc("Neither read nor write the cache")};
  llvm::cl::opt<bool> FullParse{
      "full-parse", In,
      llvm::cl::desc("Parse every function body, and use no cache; it is "
                     "slower and finds the same")};
  llvm::cl::opt<std::string> CacheDirectory{
      "cache-dir", llvm::cl::value_desc("folder"), In,
      llvm::cl::desc("Where the cache is (default: ~/.cache/cuplumb)")};
  llvm::cl::opt<unsigned> CacheMegabytes{
      "cache-size", llvm::cl::value_desc("MB"), llvm::cl::init(4096), In,
      llvm::cl::desc("How large the cache may grow (default: 4096)")};
  std::optional<Cache> Store;
};

/// With real paths, in order.
Scope resolved(Scope Given);

/// Prints the files that were not analysed in full, and the limits reached.
void printShortfalls(const Session &Done, llvm::ArrayRef<FileProblem> Problems,
                     bool IsAccepted);

} // namespace cuplumb

#endif
