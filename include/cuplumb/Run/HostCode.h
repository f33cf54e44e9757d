// Gives names and lines to the stacks of a journal.

#ifndef CUPLUMB_RUN_HOSTCODE_H
#define CUPLUMB_RUN_HOSTCODE_H

#include "cuplumb/Run/DeviceCode.h"
#include "cuplumb/Run/Journal.h"
#include "llvm/Support/JSON.h"

namespace llvm::symbolize {
class LLVMSymbolizer;
} // namespace llvm::symbolize

namespace cuplumb::fault {

class HostCode {
public:
  explicit HostCode(llvm::StringSaver &Saver);
  ~HostCode();

  /// The frames that are worth showing: not those of the runtime, of Kernel's
  /// stub, or of libc. One without a line has its module for a file, and may
  /// have an address for a name.
  Chain framesOf(const Journal &J, journal::Stack From,
                 llvm::StringRef Kernel = "");

  /// All that has been looked up, for a machine that lacks the programs.
  std::string save() const;
  llvm::Error load(llvm::StringRef Saved);

private:
  Chain lookUp(llvm::StringRef Module, uint32_t Address);

  llvm::StringSaver &Saver;
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> Symbolizer;
  /// Arrays of function, file, line and column, by module and address.
  llvm::json::Object Known;
};

/// Where a source file launches a kernel with <<<...>>>, by the last part of
/// its name.
Chain findLaunchesInSource(llvm::StringRef File, llvm::StringRef Kernel);

} // namespace cuplumb::fault

#endif
