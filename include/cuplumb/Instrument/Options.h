// What users choose about the run-time asserts, and what they learn back.

#ifndef CUPLUMB_INSTRUMENT_OPTIONS_H
#define CUPLUMB_INSTRUMENT_OPTIONS_H

#include "llvm/ADT/Twine.h"

namespace cuplumb::instrument {

struct Options {
  /// Instrument host code as well. Only the LLVM pass can.
  bool Host = false;
  bool Stats = false;
  /// Move objects that are accessed wider than they are declared to an address
  /// where that fails. Only the LLVM pass can.
  bool WorstLayout = false;
  /// Report each site once, split the access and go on.
  bool Recover = false;

  /// Turns on the option that is spelled "--Name", if there is one.
  bool enable(llvm::StringRef Name);
  /// The names of the options that are on.
  llvm::SmallVector<llvm::StringRef> names() const;
};

/// Each site that was seen is proved, merged or checked.
struct Statistics {
  unsigned Proved = 0;
  unsigned Merged = 0;
  unsigned Checked = 0;
  /// Of the checks, those made once ahead of a loop.
  unsigned BeforeLoop = 0;
  /// Of the checks, those that run only if the test at entry fails.
  unsigned OffFastPath = 0;

  Statistics &operator+=(const Statistics &Other);
  /// Writes one line to standard error.
  void print(llvm::StringRef File, llvm::StringRef Target) const;
};

/// Tells the user about code that is left as it is. This bypasses the
/// compiler's diagnostics so that -Werror does not fail the build.
void warn(const llvm::Twine &Message);

} // namespace cuplumb::instrument

#endif
