// Clang compiles a CUDA file in several processes: one for each architecture,
// then one for the host. The ledger tells each what the others have reported.

#ifndef CUPLUMB_TOOLS_PLUGIN_LEDGER_H
#define CUPLUMB_TOOLS_PLUGIN_LEDGER_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuplumb {

/// An empty file for each finding, in a temporary folder named for the driver's
/// process. Whatever goes wrong with it repeats a finding and never loses one.
class Ledger {
public:
  Ledger();

  /// False only if another pass under the same driver has claimed Key.
  bool claim(llvm::StringRef Key) const;

  /// Removes this ledger, after the last pass.
  void close() const;

private:
  /// Empty if this process has no driver above it.
  std::string Folder;
};

} // namespace cuplumb

#endif
