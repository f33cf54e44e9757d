// Chooses the functions that are checked for any arguments. Every other
// function of the user's is checked under those that lead to it.

#ifndef CUPLUMB_LIB_LINK_ROOTS_H
#define CUPLUMB_LIB_LINK_ROOTS_H

#include "Scheduler.h"

namespace cuplumb::analysis {

struct Root {
  CallGraph::NodeId Of;
  /// What may be said of it. A function whose callers may merely be out of view
  /// is not blamed for a proof that they may give, nor is one with callers in
  /// view for what another caller could pass.
  enum { AllFindings, AllButEntry, Evidence, Nothing } Reports = AllFindings;
};

/// Runs their first turn too, since that shows which functions are reached
/// through pointers, virtual calls and libraries.
std::vector<Root> findRoots(CallGraph &Graph, Scheduler &Work,
                            LinkServices &Services);

/// The other functions that a file out of view could call, by declaring them
/// itself. That is too rare to cost a finding, but rules out a proof.
std::vector<Task> findCallable(const CallGraph &Graph,
                               llvm::ArrayRef<Root> Roots,
                               LinkServices &Services);

/// The kernels and the functions that other files can name.
std::vector<Task> findExported(const CallGraph &Graph);

} // namespace cuplumb::analysis

#endif
