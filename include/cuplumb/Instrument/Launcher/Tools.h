// What the launcher and its stand-ins have in common.

#ifndef CUPLUMB_INSTRUMENT_LAUNCHER_TOOLS_H
#define CUPLUMB_INSTRUMENT_LAUNCHER_TOOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cuplumb::instrument {

/// The environment variables through which the launcher briefs its stand-ins.
namespace variable {
/// A scratch folder, which holds the links.
inline constexpr char Folder[] = "CUPLUMB_LAUNCHER_FOLDER";
/// The names of the options, separated by blanks.
inline constexpr char Options[] = "CUPLUMB_LAUNCHER_OPTIONS";
/// The real tools. Only nvcc has a cicc.
inline constexpr char Cicc[] = "CUPLUMB_LAUNCHER_CICC";
inline constexpr char Ptxas[] = "CUPLUMB_LAUNCHER_PTXAS";
} // namespace variable

/// The exit status of a command that starts with the path of a program.
llvm::Expected<int> run(llvm::ArrayRef<llvm::StringRef> Command);

struct Captured {
  int Status = 0;
  /// What it wrote to standard error.
  std::string Messages;
};

/// Gives the command no input, and drops its standard output.
llvm::Expected<Captured> capture(llvm::ArrayRef<llvm::StringRef> Command);

llvm::Expected<std::string> readFile(const llvm::Twine &Path);
/// Readers see the old text or the new, never a part.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// Where in the scratch folder a file of PTX is kept without its checks.
std::string plainCopyOf(llvm::StringRef Path);

/// Runs ptxas, with each kernel held to as many registers as let the same
/// number of its threads fit on a multiprocessor as do without the checks.
llvm::Expected<int> assemble(llvm::ArrayRef<llvm::StringRef> Command);

/// The most registers with which as many threads fit as do with Registers.
unsigned registerLimit(unsigned Registers);

} // namespace cuplumb::instrument

#endif
