// Recognises a finding again after the code around it has changed.

#ifndef CUPLUMB_REPORT_BASELINE_H
#define CUPLUMB_REPORT_BASELINE_H

#include "cuplumb/Report/Sources.h"

namespace cuplumb {

/// What is left of a diagnostic without its line number and its wording.
struct Signature {
  /// Relative to a folder that moves with the project.
  std::string File;
  std::string Function;
  std::string Check;
  /// The line, without blanks or a trailing comment.
  std::string Code;
  /// A hash of the lines around it and of those to mend. It only tells apart
  /// findings that agree in all else.
  std::string Context;

  auto operator<=>(const Signature &) const = default;
};

Signature signatureOf(const Diagnostic &D, llvm::StringRef Folder,
                      Sources &Files);

/// What a run was given. The files of a project explain each other, so fewer of
/// them may show what all together do not.
struct Scope {
  /// Real paths; the database may be empty.
  std::vector<std::string> Paths;
  std::string Database;

  bool operator==(const Scope &) const = default;
};

/// The findings that a project has accepted for now.
class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef Path);

  /// Fails if Path is no place for a baseline: its folder is missing, or it
  /// holds something else, which writing would destroy.
  static llvm::Error checkWritable(llvm::StringRef Path);
  static llvm::Error write(llvm::StringRef Path,
                           llvm::ArrayRef<Diagnostic> Diagnostics,
                           Sources &Files, const Scope &Checked = {});

  /// What it was written for; empty if it does not say.
  const Scope &scope() const { return WrittenFor; }

  /// Each entry excuses one diagnostic at most.
  void dropKnown(std::vector<Diagnostic> &Diagnostics, Sources &Files) const;

private:
  std::string Folder;
  std::vector<Signature> Entries;
  Scope WrittenFor;
};

} // namespace cuplumb

#endif
