// The side of `cuplumb check`: turns what it has found into what an editor
// shows.

#ifndef CUPLUMB_SERVE_MARKERS_H
#define CUPLUMB_SERVE_MARKERS_H

#include "cuplumb/Checks/Finding.h"
#include "cuplumb/Report/Sources.h"
#include "cuplumb/Serve/Messages.h"

namespace cuplumb::serve {

/// With its fixes and a NOLINT comment as actions.
Marker markerOf(const Diagnostic &D, Sources &Files);

/// One for each different description, the least aligned first.
std::vector<Marker> markersOf(llvm::ArrayRef<Finding> Descriptions,
                              Sources &Files);

/// Where the identifier begins that \p Inside starts in.
Place startOfName(const Region &Inside, Sources &Files);

} // namespace cuplumb::serve

#endif
