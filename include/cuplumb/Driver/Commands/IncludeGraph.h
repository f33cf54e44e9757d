// Which files a file may include, judged from its text alone: every branch of
// a conditional counts, and system folders are not searched.

#ifndef CUPLUMB_DRIVER_COMMANDS_INCLUDEGRAPH_H
#define CUPLUMB_DRIVER_COMMANDS_INCLUDEGRAPH_H

#include "cuplumb/Driver/Commands/CompileFlags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cuplumb {

class IncludeGraph {
public:
  struct Reach {
    /// Real paths, the file itself among them.
    llvm::StringSet<> Files;
    /// Included names that were not found, those of system headers too.
    std::vector<std::string> Unresolved;
  };

  Reach reach(llvm::StringRef File, const CompileFlags &Flags);

  /// Whether File has kernels, includes a CUDA header, or calls CUDA's memory
  /// functions, perhaps through its headers.
  bool usesCuda(llvm::StringRef File, const CompileFlags &Flags);

  /// Whether File can only be parsed as CUDA.
  bool hasKernels(llvm::StringRef File) { return scan(File).HasKernels; }

private:
  struct Include {
    std::string Name;
    bool IsQuoted;
  };
  struct Summary {
    std::vector<Include> Includes;
    bool HasKernels = false;
    bool NamesCuda = false;
    bool CallsCuda = false;
  };

  const Summary &scan(llvm::StringRef File);
  /// The real path, or nothing if Name is not in Directory.
  llvm::StringRef lookUp(llvm::StringRef Directory, llvm::StringRef Name);

  llvm::StringMap<Summary> Summaries;
  llvm::StringMap<std::string> RealPaths;
};

} // namespace cuplumb

#endif
