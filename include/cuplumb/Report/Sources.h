// The text of the files that diagnostics point into, each read once.

#ifndef CUPLUMB_REPORT_SOURCES_H
#define CUPLUMB_REPORT_SOURCES_H

#include "cuplumb/Report/Diagnostic.h"
#include "clang/Basic/SourceManager.h"

namespace cuplumb {

/// Path as seen from the folder Base, both absolute. It may begin with "..".
std::string relativePath(llvm::StringRef Path, llvm::StringRef Base);

/// Relative to Base if Path lies inside it, and otherwise unchanged.
std::string shortPath(llvm::StringRef Path, llvm::StringRef Base);

/// Spells out control characters, so that a name cannot start a line of the
/// report or steer the terminal.
std::string escapeControls(llvm::StringRef Text);

class Sources {
public:
  /// Files inside the folder Base are displayed relative to it.
  explicit Sources(std::string Base);

  llvm::StringRef base() const { return Base; }
  std::string displayName(llvm::StringRef File) const;
  clang::SourceManager &manager() { return Manager.get(); }

  /// Invalid if the file cannot be read.
  clang::SourceLocation locate(const Place &P);
  /// Without a byte order mark; empty if the file cannot be read.
  llvm::StringRef contents(llvm::StringRef File);
  /// Without its ending; empty if there is no such line.
  llvm::StringRef line(llvm::StringRef File, unsigned Line);
  /// The column in code points, as editors and SARIF count it.
  unsigned characterColumn(const Place &P);

private:
  clang::FileID load(llvm::StringRef File);

  std::string Base;
  clang::SourceManagerForFile Manager;
  llvm::StringMap<clang::FileID> Loaded;
};

} // namespace cuplumb

#endif
