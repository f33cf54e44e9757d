// Runs a program for what it prints.

#ifndef CUPLUMB_REPORT_CAPTURE_H
#define CUPLUMB_REPORT_CAPTURE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cuplumb {

/// The standard output of Command, whose first word is looked up on PATH. If it
/// fails, the error holds the first line of its complaint.
llvm::Expected<std::string>
captureOutput(llvm::ArrayRef<llvm::StringRef> Command);

} // namespace cuplumb

#endif
