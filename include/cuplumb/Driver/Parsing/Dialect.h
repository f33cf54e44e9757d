// The headers that make Clang accept code written for nvcc. They are the files
// of lib/Driver/Parsing/Dialect, built into the program.

#ifndef CUPLUMB_DRIVER_PARSING_DIALECT_H
#define CUPLUMB_DRIVER_PARSING_DIALECT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cuplumb {

struct DialectHeader {
  /// Relative to the folder that holds them all.
  llvm::StringRef Name;
  llvm::StringRef Text;
};

llvm::ArrayRef<DialectHeader> dialectHeaders();

/// The folder in which a parse sees them. It is not on any disk.
inline constexpr char BuiltInDialectDirectory[] = "/cuplumb-built-in";

/// The name of their folder beside an exported database.
inline constexpr char ExportedDialectFolder[] = "cuplumb-dialect";

} // namespace cuplumb

#endif
