// Runs work in child processes, so that a crash or an endless loop costs one
// job and no more.

#ifndef CUPLUMB_DRIVER_JOBS_JOBPOOL_H
#define CUPLUMB_DRIVER_JOBS_JOBPOOL_H

#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <deque>
#include <map>
#include <string>

namespace cuplumb {

inline double secondsSince(std::chrono::steady_clock::time_point Start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
      .count();
}

struct JobOutcome {
  enum { Finished, TimedOut, Died } End = Finished;
  /// What the work returned, or else how it ended.
  std::string Text;
  double Seconds = 0;
  uint64_t PeakBytes = 0;
};

/// For a job that will allocate a great deal.
void growHeapInHugePages();

/// Children are forked and not executed anew, which saves each the start-up of
/// the program. The calling process must therefore have a single thread.
class JobPool {
public:
  struct Job {
    /// Runs in the child.
    llvm::unique_function<std::string()> Work;
    /// Runs in the parent, and may submit more jobs.
    llvm::unique_function<void(JobOutcome)> Done;
    /// In seconds; 0 for none.
    unsigned Timeout = 0;
    /// Lower ones start first, so that files finish about in their order.
    size_t Rank = 0;
  };

  explicit JobPool(unsigned Width) : Width(Width) {}

  void submit(Job J) { Waiting.emplace(size_t(J.Rank), std::move(J)); }

  /// Returns when no job is left.
  void run();

private:
  struct Child {
    Job Task;
    int Output;
    std::chrono::steady_clock::time_point Start;
  };

  void start(Job J);
  void finishOne();

  unsigned Width;
  std::multimap<size_t, Job> Waiting;
  std::map<int, Child> Running;
};

} // namespace cuplumb

#endif
