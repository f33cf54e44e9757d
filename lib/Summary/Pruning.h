// Shortens the events of a summary, so that they do not multiply with the depth
// of calls.

#ifndef CUPLUMB_LIB_SUMMARY_PRUNING_H
#define CUPLUMB_LIB_SUMMARY_PRUNING_H

#include "cuplumb/Engine/Trace.h"

namespace cuplumb::analysis {

using SymbolTest = llvm::function_ref<bool(const Term *)>;

inline bool isAboutField(const Event &E) {
  return E.Is >= Event::Store && E.Is <= Event::Grow;
}

/// Drops each event that tells a caller nothing which an earlier one does not.
void dropRepeats(std::vector<Event> &Events, SymbolTest IsInput);

/// Keeps what is done to each object of the callers, though not everywhere that
/// it is done.
void abridge(std::vector<Event> &Events,
             llvm::function_ref<bool(const Object *)> MayBeCallers);

} // namespace cuplumb::analysis

#endif
