// The pages of docs/checks, built into the program.

#ifndef CUPLUMB_REPORT_PAGES_H
#define CUPLUMB_REPORT_PAGES_H

#include "llvm/ADT/StringRef.h"

namespace cuplumb {

/// The Markdown for a check's full name; empty if it has no page.
llvm::StringRef pageOf(llvm::StringRef Check);

} // namespace cuplumb

#endif
