// The syntax of nvcc's command line.

#ifndef CUPLUMB_DRIVER_COMMANDS_NVCCOPTIONS_H
#define CUPLUMB_DRIVER_COMMANDS_NVCCOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cuplumb {

struct NvccArgument {
  /// The option's long name, without its dashes.
  llvm::StringRef Name;
  /// Absent for a switch, and when the command ends before the value.
  std::optional<llvm::StringRef> Value;
  bool TakesValue = false;
  /// How many words it spans.
  unsigned Size = 1;
};

/// The nvcc option that Words start with, if they do.
std::optional<NvccArgument> matchNvccOption(llvm::ArrayRef<std::string> Words);

/// The items of a list value, which commas part unless they are escaped or in
/// double quotes.
std::vector<std::string> splitNvccList(llvm::StringRef Value);

} // namespace cuplumb

#endif
