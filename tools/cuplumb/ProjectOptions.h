// The options that say which files to take and how they are compiled, which
// `cuplumb check` and `cuplumb export-db` share.

#ifndef CUPLUMB_TOOLS_PROJECTOPTIONS_H
#define CUPLUMB_TOOLS_PROJECTOPTIONS_H

#include "Commands.h"
#include "cuplumb/Driver/Selection/Selector.h"
#include "llvm/Support/CommandLine.h"

namespace cuplumb {

/// The category for a command's options. LLVM registers options of its own,
/// such as --stats and --color; the first call drops them all except --help.
llvm::cl::OptionCategory &commandCategory();

class ProjectOptions {
public:
  explicit ProjectOptions(llvm::cl::OptionCategory &Category);

  /// Parses the whole command line, with every option of the category.
  llvm::Error parse(Arguments Words, llvm::StringRef Command,
                    llvm::StringRef Overview);

  /// Adds the paths; without any, the database or else the working directory.
  llvm::Error select(Selector &Selected);

  Workspace &workspace() { return *Files; }

private:
  llvm::cl::OptionCategory &Category;
  llvm::cl::list<std::string> Paths;
  llvm::cl::opt<std::string> DatabasePath;
  llvm::cl::opt<std::string> Arch;
  std::optional<Workspace> Files;
};

} // namespace cuplumb

#endif
