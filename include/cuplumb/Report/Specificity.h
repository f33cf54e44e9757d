// One defect gives one finding, also when several files lead to it.

#ifndef CUPLUMB_REPORT_SPECIFICITY_H
#define CUPLUMB_REPORT_SPECIFICITY_H

#include "cuplumb/Report/Diagnostic.h"

namespace cuplumb {

/// Drops a report of missing proof from a line where another file gave a more
/// specific alignment finding.
void dropLessSpecific(std::vector<Diagnostic> &Diagnostics);

} // namespace cuplumb

#endif
