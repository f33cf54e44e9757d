// Runs a program so that it behaves as it would on its own.

#ifndef CUPLUMB_RUN_SUPERVISOR_H
#define CUPLUMB_RUN_SUPERVISOR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <map>

namespace cuplumb::fault {

/// Runs Command with these variables added, passes signals on to it, and calls
/// Poll several times a second. Gives the status as waitpid does. Signals stay
/// blocked afterwards, so that none cuts a report short.
llvm::Expected<int>
supervise(llvm::ArrayRef<const char *> Command,
          const std::map<std::string, std::string> &Variables,
          llvm::function_ref<void()> Poll);

/// Dies of the signal that a program died of, or gives its exit status.
int endLike(int Status);

} // namespace cuplumb::fault

#endif
