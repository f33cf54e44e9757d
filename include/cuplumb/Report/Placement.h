// Moves findings to the lines where their reader can act on them.

#ifndef CUPLUMB_REPORT_PLACEMENT_H
#define CUPLUMB_REPORT_PLACEMENT_H

#include "cuplumb/Report/Diagnostic.h"

namespace cuplumb {

/// A finding in vendored code goes to its cause, and the casts of one pointer
/// become one finding at its entry. It takes and leaves them sorted.
void moveToCauses(std::vector<Diagnostic> &Diagnostics);

} // namespace cuplumb

#endif
