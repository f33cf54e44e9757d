// The subcommands of cuplumb. Each has a source file of its own.

#ifndef CUPLUMB_TOOLS_COMMANDS_H
#define CUPLUMB_TOOLS_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cuplumb {

enum ExitStatus { ExitClean = 0, ExitFindings = 1, ExitTrouble = 2 };

/// The path of the program, then the words after the subcommand's name.
using Arguments = llvm::ArrayRef<const char *>;

/// An exit status, or an error that main() prints before it exits with
/// ExitTrouble.
using Outcome = llvm::Expected<int>;

Outcome runCheck(Arguments Words);
Outcome runContracts(Arguments Words);
Outcome runExplain(Arguments Words);
Outcome runExportDb(Arguments Words);
Outcome runInstrument(Arguments Words);
Outcome runPath(Arguments Words);
Outcome runProgram(Arguments Words);
Outcome runServe(Arguments Words);

} // namespace cuplumb

#endif
