// Applies the fixes that need no review.

#ifndef CUPLUMB_REPORT_FIXES_H
#define CUPLUMB_REPORT_FIXES_H

#include "cuplumb/Report/Sources.h"

namespace cuplumb {

bool hasSafeFix(const Diagnostic &D);

/// Moves the diagnostics that it mends to the result. One whose edits collide
/// with an earlier one's stays for the next run. No file is replaced until all
/// are written out, and none if one has changed since it was analysed.
llvm::Expected<std::vector<Diagnostic>>
applySafeFixes(std::vector<Diagnostic> &Diagnostics, Sources &Files);

} // namespace cuplumb

#endif
