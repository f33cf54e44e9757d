// Lets files share the layers of their libraries although their targets have
// other include folders and names, and they include them in another order.

#ifndef CUPLUMB_DRIVER_PARSING_SHARING_H
#define CUPLUMB_DRIVER_PARSING_SHARING_H

#include "cuplumb/Driver/Commands/Workspace.h"
#include "cuplumb/Driver/Parsing/PrecompiledHeader.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuplumb {

struct SharedStart {
  /// Without the project's include folders and the macros that name a target.
  CompileFlags Flags;
  /// They mean what the given ones do, after the whole of the unit's flags.
  std::vector<std::string> Steps;
  /// So many of them need no more than Flags.
  size_t LibrarySteps = 0;
};

/// Nothing if the command includes a header itself, which may be the project's.
std::optional<SharedStart> shareLibraries(const Unit &U,
                                          llvm::ArrayRef<std::string> Steps);

void recordLookups(clang::Preprocessor &PP, PrecompiledHeader &Header);

/// Whether this parse would have found, in its include folders, something that
/// a header of \p Chain searched for without them.
bool hidesLibraryHeader(clang::CompilerInstance &Compiler,
                        llvm::ArrayRef<PrecompiledHeader> Chain);

} // namespace cuplumb

#endif
