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
  /// The check that it was split from, whose name still covers its findings.
  llvm::StringRef Parent;
  /// It is on where the build has -G, and elsewhere its findings are counted.
  bool IsForDebugBuilds = false;
};

/// Most specific first: the first enabled check to report a defect keeps it.
llvm::ArrayRef<CheckInfo> allChecks();

/// The name under which the findings of a check are stored.
llvm::StringRef storedName(llvm::StringRef Check);

class CheckSet {
public:
  static CheckSet defaults(bool IsDebugBuild = false);

  /// Applies a list in clang-tidy's syntax, such as "-*,cuplumb-memcpy-*". A
  /// glob that matches no check is an error that suggests the nearest name.
  llvm::Error apply(llvm::StringRef Globs);
  void set(llvm::StringRef Name, bool Enabled);
  bool contains(llvm::StringRef Name) const;

private:
  uint32_t Mask = 0;
  bool IsDebugBuild = false;
};

} // namespace cuplumb

#endif
