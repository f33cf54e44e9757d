// .cuplumb.yaml. Its reader needs no part of Clang's driver or front end, so
// the modules can link it.

#ifndef CUPLUMB_DRIVER_CONFIG_CONFIG_H
#define CUPLUMB_DRIVER_CONFIG_CONFIG_H

#include "cuplumb/Driver/Config/Architecture.h"
#include "cuplumb/Models/UserModels.h"

namespace cuplumb {

struct Config {
  /// Both are empty when there is no file.
  std::string Path;
  std::string Text;

  /// Globs for CheckSet::apply, known to be valid.
  std::string Checks;
  std::vector<std::string> Flags;
  std::optional<Architecture> Arch;
  std::vector<std::string> Excludes;
  std::optional<unsigned> Budget;
  std::optional<unsigned> Timeout;
  UserModels Models;

  /// What relative paths in the file start from.
  llvm::StringRef directory() const;

  /// Whether File, a real path, or a folder above it is excluded.
  bool excludes(llvm::StringRef File) const;
};

/// An error starts with the path, line and column.
llvm::Expected<Config> parseConfig(llvm::StringRef Path, llvm::StringRef Text);

/// The nearest .cuplumb.yaml in Directory, a real path, or above it.
std::optional<std::string> findConfig(llvm::StringRef Directory);

llvm::Expected<Config> loadConfig(llvm::StringRef Path);

/// The configuration that applies to File, or an empty one.
llvm::Expected<Config> configFor(llvm::StringRef File);

} // namespace cuplumb

#endif
