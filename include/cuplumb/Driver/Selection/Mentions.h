// What the text of a file says of the names that others define or need. It
// decides which plain C and C++ files join a link, and what those that stay out
// of it could change.

#ifndef CUPLUMB_DRIVER_SELECTION_MENTIONS_H
#define CUPLUMB_DRIVER_SELECTION_MENTIONS_H

#include "cuplumb/Link/Link.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cuplumb {

/// Comments and strings count too, which errs towards more.
void addIdentifiers(llvm::StringRef Text, llvm::StringSet<> &Found);

class BoundaryMatcher {
public:
  explicit BoundaryMatcher(const Boundary &Names);

  /// Whether \p Text seems to define a function that is missing, or to call one
  /// that is exported.
  bool matches(llvm::StringRef Text) const;

private:
  struct Wanted {
    /// The class or namespace around it, if any.
    std::string Scope;
    bool NeedsDefinition;
  };
  llvm::StringMap<llvm::SmallVector<Wanted, 1>> ByName;
};

} // namespace cuplumb

#endif
