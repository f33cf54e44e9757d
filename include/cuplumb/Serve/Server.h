// Speaks the Language Server Protocol on the standard streams.

#ifndef CUPLUMB_SERVE_SERVER_H
#define CUPLUMB_SERVE_SERVER_H

#include "cuplumb/Serve/Documents.h"

namespace cuplumb::serve {

/// Returns whether the editor asked for a shutdown before it left. \p Pages is
/// the folder of the checks' pages.
bool runServer(Settings Given, llvm::StringRef Pages, llvm::StringRef Version);

} // namespace cuplumb::serve

#endif
