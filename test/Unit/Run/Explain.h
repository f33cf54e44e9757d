#ifndef CUPLUMB_TEST_RUN_EXPLAIN_H
#define CUPLUMB_TEST_RUN_EXPLAIN_H

#include "llvm/ADT/StringRef.h"

namespace cuplumb::fault {

/// The report on a core file alone, or why there is none.
std::string explainBytes(llvm::StringRef Core);

} // namespace cuplumb::fault

#endif
