// The options that say which files to take and how they are compiled, which
// `cuplumb check` and `cuplumb export-db` share.

#ifndef CUPLUMB_TOOLS_PROJECTOPTIONS_H
#define CUPLUMB_TOOLS_PROJECTOPTIONS_H

#include "Commands.h"
#include "cuplumb/Driver/Selection/Selector.h"
#include "cuplumb/Report/Baseline.h"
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

  bool namesPaths() const { return !Paths.empty(); }
  /// The paths and the database; without either, the working directory.
  Scope scope() const;
  /// The whole project in \p Folder; without one, the database or else the
  /// project around the working directory.
  Scope project(llvm::StringRef Folder) const;

  /// Adds the paths of the scope; without any, its database.
  llvm::Error select(Selector &Selected, const Scope &Wanted);
  llvm::Error select(Selector &Selected) { return select(Selected, scope()); }
  /// Takes the database of a wider scope, unless one is named. It voids the
  /// workspace.
  void widen(const Scope &Wider);

  Workspace &workspace() { return *Files; }

private:
  llvm::Error takeCompilerFlags(Arguments Words);

  llvm::cl::OptionCategory &Category;
  llvm::cl::list<std::string> Paths;
  llvm::cl::opt<std::string> DatabasePath;
  llvm::cl::opt<std::string> Arch;
  WorkspaceOptions Settings;
  std::optional<Workspace> Files;
};

} // namespace cuplumb

#endif
