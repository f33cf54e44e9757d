// Adds the run-time asserts to a PTX module.

#ifndef CUPLUMB_INSTRUMENT_PTX_REWRITER_H
#define CUPLUMB_INSTRUMENT_PTX_REWRITER_H

#include "cuplumb/Instrument/Options.h"
#include "llvm/Support/Error.h"

namespace cuplumb::instrument::ptx {

struct Rewritten {
  /// The same as the input if no check was needed, or if it had them already.
  std::string Text;
  std::string Target;
  Statistics Stats;
  /// Whether one traps without printing.
  bool HasSilentKernel = false;
};

/// WholeProgram says that no other module calls this one's device functions.
llvm::Expected<Rewritten> rewrite(llvm::StringRef Text, bool Recover,
                                  bool WholeProgram);

/// Whether the rewriter or the LLVM pass has added to a module.
bool isInstrumented(llvm::StringRef Text);

} // namespace cuplumb::instrument::ptx

#endif
