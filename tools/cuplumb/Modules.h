// The modules that other programs load: "tidy", "plugin", "pass", "casts" and
// "recorder".

#ifndef CUPLUMB_TOOLS_MODULES_H
#define CUPLUMB_TOOLS_MODULES_H

#include "llvm/Support/Error.h"

namespace cuplumb {

/// The absolute path of a part of the tree whose bin folder holds this program.
llvm::Expected<std::string> findInstalled(const llvm::Twine &Part);

llvm::Expected<std::string> findModule(llvm::StringRef Name);

/// Fails unless Program is built on the major version of LLVM that the modules
/// are. Any other would crash, or miss a symbol, when it loaded one.
llvm::Error checkCanLoadModules(llvm::StringRef Program);

} // namespace cuplumb

#endif
