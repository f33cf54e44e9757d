// The Clang command that parses a unit the way its own compiler does.

#ifndef CUPLUMB_DRIVER_COMMANDS_CLANGCOMMAND_H
#define CUPLUMB_DRIVER_COMMANDS_CLANGCOMMAND_H

#include "cuplumb/Driver/Commands/Toolkit.h"
#include "cuplumb/Driver/Commands/Workspace.h"

namespace cuplumb {

enum class Side { Host, Device };

class CommandBuilder {
public:
  /// DialectDirectory is where the command will find dialectHeaders().
  explicit CommandBuilder(std::string DialectDirectory)
      : DialectDirectory(std::move(DialectDirectory)) {}

  /// Options for Clang's driver, without the program and the file. An error
  /// means that a CUDA file has no toolkit.
  llvm::Expected<std::vector<std::string>> driverOptions(const Unit &U, Side S);

private:
  llvm::Expected<const Toolkit *> toolkitFor(const Unit &U);

  std::string DialectDirectory;
  llvm::StringMap<std::optional<Toolkit>> Toolkits;
  llvm::StringMap<std::optional<std::string>> GccInstallations;
};

/// What the driver would pass to the front end for Options. It holds all that
/// the driver learns from the machine and the environment, and no file name.
llvm::Expected<std::vector<std::string>>
frontendArguments(llvm::ArrayRef<std::string> Options);

} // namespace cuplumb

#endif
