// Writes a precompiled header, and finds the user's declarations in it again.

#ifndef CUPLUMB_DRIVER_PARSING_PRECOMPILEDHEADER_H
#define CUPLUMB_DRIVER_PARSING_PRECOMPILEDHEADER_H

#include "cuplumb/Driver/Cache/Cache.h"
#include "llvm/Support/JSON.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace cuplumb {

struct PrecompiledHeader {
  /// Its key in the cache.
  std::string Key;
  /// Empty if it could not be written.
  std::string Digest;
  /// The IDs of its top-level declarations outside system headers.
  std::vector<uint64_t> UserDeclarations;
  /// The next value of `__COUNTER__`.
  uint64_t Counter = 0;
  /// The user's headers without a guard that it includes directly.
  std::vector<std::string> UnguardedIncludes;
  /// If it was made without the project's include folders: the first two
  /// components of each name that it searched for.
  std::vector<std::string> Lookups;
};

llvm::json::Value toJSON(const PrecompiledHeader &Header);
bool fromJSON(const llvm::json::Value &Value, PrecompiledHeader &Header,
              llvm::json::Path Path);

/// Fills in Header at the end of the translation unit.
std::unique_ptr<clang::ASTConsumer>
createHeaderWriter(clang::CompilerInstance &Compiler, const Cache &Store,
                   PrecompiledHeader &Header);

/// Sets the traversal scope to the user's top-level declarations. Walking the
/// whole translation unit would load thousands of the libraries' from Chain,
/// which takes longer than all else in the check of a small file.
void focusOnUserCode(clang::CompilerInstance &Compiler, const Cache &Store,
                     llvm::ArrayRef<PrecompiledHeader> Chain);

} // namespace cuplumb

#endif
