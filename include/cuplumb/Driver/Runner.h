// Turns each side of each unit into a module, or finds that in the cache.

#ifndef CUPLUMB_DRIVER_RUNNER_H
#define CUPLUMB_DRIVER_RUNNER_H

#include "cuplumb/Driver/Commands/ClangCommand.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Parsing/Parse.h"
#include "cuplumb/Link/Link.h"
#include "cuplumb/Report/Diagnostic.h"

namespace cuplumb {

struct RunOptions {
  unsigned Jobs = 1;
  /// Null for a run without a cache.
  const Cache *Store = nullptr;
  /// The sides of a CUDA file. Any other has only a host side.
  std::vector<Side> Sides = {Side::Host, Side::Device};
  /// Applied after those of the configuration, and known to be valid.
  std::string Checks;
  /// They override the configuration's.
  std::optional<unsigned> Budget;
  std::optional<unsigned> Timeout;
  unsigned InlineLimit = DefaultInlineLimit;
  /// Parse every body, as a compiler does.
  bool ParsesInFull = false;
  /// Leave out what only the code of headers leads to, for a full run follows.
  bool SkipsHeaders = false;
  bool WantsObligations = false, WantsContracts = false;
  /// Where the name of a pointer begins that is to be described.
  Place Observed;
  /// The real paths and the database that the user named.
  std::vector<std::string> Named;
  /// Print the modules and summaries, and check nothing.
  bool Dumps = false;
  /// Called when a unit is done.
  std::function<void(size_t Done, size_t Total, const Unit &)> OnProgress;
  /// Called once for each position from 0 on, in any order, with what the unit
  /// in that position shows by itself.
  std::function<void(size_t Position, std::vector<Diagnostic>)> OnPreview;

  LinkOptions forLink() const {
    return {InlineLimit, llvm::is_contained(Sides, Side::Host),
            llvm::is_contained(Sides, Side::Device)};
  }
};

inline constexpr unsigned DefaultTimeoutSeconds = 300;

struct SideResult {
  const Unit *Source = nullptr;
  Side Which = Side::Host;
  /// An unreadable file, a crash or a time-out. Parsed then holds at most what
  /// an earlier try found.
  std::string Failure;
  ParseResult Parsed;

  enum { NoPreamble, Preamble, Cached } Origin = NoPreamble;
  /// Of its own jobs, without those that made preambles.
  double Seconds = 0, AnalysisSeconds = 0;
  uint64_t PeakBytes = 0;
};

struct RunResults {
  /// In the order of the units, whatever the number of jobs.
  std::vector<SideResult> Sides;
  unsigned PreamblesBuilt = 0;
  double PreambleSeconds = 0;
  uint64_t PreamblePeakBytes = 0;
};

/// Takes the sides of the unit in a position, and may add jobs to the pool.
using UnitCallback = llvm::function_ref<void(
    size_t Position, llvm::ArrayRef<const SideResult *>, JobPool &)>;

/// The results point into Units. An error concerns the whole run.
llvm::Expected<RunResults> runUnits(llvm::ArrayRef<Unit> Units,
                                    const RunOptions &Options,
                                    UnitCallback OnParsed = nullptr);

} // namespace cuplumb

#endif
