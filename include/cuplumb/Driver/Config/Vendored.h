// Tells a project's own files from the code of others that it carries.

#ifndef CUPLUMB_DRIVER_CONFIG_VENDORED_H
#define CUPLUMB_DRIVER_CONFIG_VENDORED_H

#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace cuplumb {

class VendoredCode {
public:
  /// \p Named are the real paths that the user asked for, at least one. A
  /// folder that holds any of them is not vendored.
  explicit VendoredCode(std::vector<std::string> Named)
      : Named(std::move(Named)) {}

  /// Whether \p File is vendored, when it is met in the parse of \p MainFile.
  bool contains(llvm::StringRef File, llvm::StringRef MainFile);

private:
  bool isOthersFolder(llvm::StringRef Folder, llvm::StringRef MainFile) const;

  std::vector<std::string> Named;
  llvm::StringMap<bool> Known;
};

} // namespace cuplumb

#endif
