// The directives at the top of a file, in a form that other files can share.

#ifndef CUPLUMB_DRIVER_PARSING_PREFIX_H
#define CUPLUMB_DRIVER_PARSING_PREFIX_H

#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace cuplumb {

/// Running Steps in order, from a file in any folder, does what the first Size
/// bytes of the file do, and perhaps some of what the next header begins with.
struct Prefix {
  /// Each is a directive or a whole conditional, with its line break.
  std::vector<std::string> Steps;
  unsigned Size = 0;
};

/// Whether Step includes a header that was found beside its includer.
inline bool includesLocalHeader(llvm::StringRef Step) {
  return Step.starts_with("#include \"/");
}

/// Files often start with a header of their own, which starts with the heavy
/// one that all of them need. So the leading includes of a header beside the
/// file become steps too, ahead of that header, where files can share them.
class PrefixScanner {
public:
  Prefix scan(llvm::StringRef File, const std::string &Text);

private:
  struct Header {
    /// Its leading includes, which may be run before it.
    std::vector<std::string> Hoisted;
    /// Including it early and then again is the same as including it once.
    bool CanBeHoisted = false;
    /// Once those have run, it is too quickly parsed to end a prefix.
    bool IsLight = false;
    bool IsBeingScanned = false;
  };

  const Header &scanHeader(const std::string &Path);

  llvm::StringMap<Header> Headers;
};

} // namespace cuplumb

#endif
