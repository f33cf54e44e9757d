// The list of checks.

#ifndef CUPLUMB_CHECKS_CHECKS_H
#define CUPLUMB_CHECKS_CHECKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cuplumb {

struct CheckInfo {
  llvm::StringRef Name;
  llvm::StringRef Summary;
  bool OnByDefault;
  /// It reports missing proof, and so yields to any evidence on its line.
  bool IsFallback = false;
};

/// Most specific first: the first enabled check to report a defect keeps it.
llvm::ArrayRef<CheckInfo> allChecks();

class CheckSet {
public:
  static CheckSet defaults();

  /// Applies a list in clang-tidy's syntax, such as "-*,cuplumb-memcpy-*". A
  /// glob that matches no check is an error that suggests the nearest name.
  llvm::Error apply(llvm::StringRef Globs);
  void set(llvm::StringRef Name, bool Enabled);
  bool contains(llvm::StringRef Name) const;

private:
  uint32_t Mask = 0;
};

} // namespace cuplumb

#endif
