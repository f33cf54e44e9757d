// The flags with which torch.utils.cpp_extension compiles a file. An extension
// has no compile database until it is built.

#ifndef CUPLUMB_DRIVER_COMMANDS_TORCH_H
#define CUPLUMB_DRIVER_COMMANDS_TORCH_H

#include "cuplumb/Driver/Commands/CompileFlags.h"

namespace cuplumb {

bool isTorchHeader(llvm::StringRef Name);

/// Whether a folder holds headers of a torch that is installed as a Python
/// package, in whichever environment.
bool isOfInstalledTorch(llvm::StringRef Folder);

class Torch {
public:
  /// That of the user's Python environment, or null. It is looked for once.
  static const Torch *installed();

  /// Lets a file find the headers of torch, of Python and of the CUDA libraries
  /// that were installed with torch.
  void addHeaders(CompileFlags &Flags) const;

  /// Adds the standard and macros of torch's build. Those that
  /// Flags has already take precedence.
  void addBuildFlags(llvm::StringRef File, Language Lang,
                     CompileFlags &Flags) const;

private:
  std::string Directory;
  std::string PythonHeaders;
  std::string Standard;
  std::vector<std::string> NvccMacros;
};

/// The one that torch builds File for, if a setup.py makes it part of an
/// extension. Such a file need not include any header of torch.
std::optional<Architecture> extensionArchitecture(llvm::StringRef File);

/// Whether a header belongs to the stable ABI.
bool isStableTorchHeader(llvm::StringRef Name);

} // namespace cuplumb

#endif
