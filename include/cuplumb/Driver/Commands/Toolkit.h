// Finds the headers of CUDA, of the host compiler and of Clang.

#ifndef CUPLUMB_DRIVER_COMMANDS_TOOLKIT_H
#define CUPLUMB_DRIVER_COMMANDS_TOOLKIT_H

#include "cuplumb/Driver/Commands/CompileFlags.h"

namespace cuplumb {

/// Only headers are needed: no nvcc, no libdevice and no libraries.
struct Toolkit {
  std::vector<std::string> IncludeDirectories;
  unsigned Major = 0;
  unsigned Minor = 0;
};

/// Tries the compile command, the environment, PATH, conda, the usual folders
/// and NVIDIA's wheels, in that order.
llvm::Expected<Toolkit> findToolkit(const CompileFlags &Flags);

/// The `lib/gcc/TRIPLE/VERSION` folder of the GCC that the command uses. Left
/// to itself, Clang takes the newest GCC, even one without C++ headers.
std::optional<std::string> findGccInstallation(llvm::StringRef HostCompiler);

/// The folder above Clang's own `include`.
std::string findResourceDirectory();

} // namespace cuplumb

#endif
