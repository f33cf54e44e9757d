// The lines of a git work tree that differ from a revision.

#ifndef CUPLUMB_REPORT_CHANGES_H
#define CUPLUMB_REPORT_CHANGES_H

#include "cuplumb/Report/Diagnostic.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace cuplumb {

class Changes {
public:
  /// Asks git about the work tree that holds the current folder. Every line of
  /// an untracked file counts as changed.
  static llvm::Expected<Changes> since(llvm::StringRef Revision);

  /// Reads git's unified diff, with "b/" before paths relative to Root.
  static Changes fromDiff(llvm::StringRef Diff, llvm::StringRef Root);

  bool contains(const Place &P) const;
  /// Whether the line of the diagnostic, or of one of its notes, changed.
  bool touches(const Diagnostic &D) const;

private:
  llvm::StringMap<llvm::DenseSet<unsigned>> Lines;
  llvm::StringSet<> NewFiles;
};

} // namespace cuplumb

#endif
