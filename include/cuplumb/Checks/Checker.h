// Runs the checks on a trace, and accounts for each of its obligations.

#ifndef CUPLUMB_CHECKS_CHECKER_H
#define CUPLUMB_CHECKS_CHECKER_H

#include "cuplumb/Checks/Finding.h"
#include "cuplumb/Engine/Trace.h"

namespace cuplumb::analysis {

struct Checked {
  /// Of all checks, whether or not they are on.
  std::vector<Finding> Findings;
  std::vector<Obligation> Obligations;
  /// What is known of the pointer that the user asked about, in each context.
  std::vector<Finding> Answers;
  /// The events that are neither proved nor harmless.
  llvm::DenseSet<const Event *> Unsettled;
};

/// For a function whose callers are not in view.
Checked checkRoot(const Trace &Seen, Terms &Make);
/// For one whose callers will decide what it leaves open: it gives no findings,
/// and only the obligations that hold for any caller.
Checked checkCallee(const Trace &Seen, Terms &Make);
/// For the trace of a probe.
std::vector<Finding> checkProbe(const Trace &Seen, Terms &Make,
                                bool UsesAlignof);

} // namespace cuplumb::analysis

#endif
