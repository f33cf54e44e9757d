// A finding as it is shown, filtered and fixed.

#ifndef CUPLUMB_REPORT_DIAGNOSTIC_H
#define CUPLUMB_REPORT_DIAGNOSTIC_H

#include "llvm/Support/JSON.h"
#include <compare>

namespace cuplumb {

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

struct Place {
  /// Absolute, with symbolic links resolved. Empty for what is in no file.
  std::string File;
  /// Both count from 1. Columns count bytes, those of a byte order mark aside.
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Place &) const = default;
};

/// From Begin up to End, in one file.
struct Span {
  Place Begin;
  Place End;

  auto operator<=>(const Span &) const = default;
};

struct Edit {
  Span Replaced;
  std::string Text;
  /// Of the contents that were analysed; no others may be edited.
  uint64_t FileHash = 0;

  auto operator<=>(const Edit &) const = default;
};

struct DiagnosticNote {
  Place Where;
  std::string Message;
  std::vector<Edit> Fix;
  bool FixIsSafe = false;
  /// It names another place with the same defect.
  bool IsRepeat = false;

  auto operator<=>(const DiagnosticNote &) const = default;
};

/// Where the pointer of a cast enters the project.
struct DiagnosticEntry {
  Place Where;
  std::string Function, Subject;
  unsigned Alignment = 1;
  bool IsVendored = false;

  auto operator<=>(const DiagnosticEntry &) const = default;
};

struct Diagnostic {
  std::string Check;
  Place Where;
  std::string Message;
  std::vector<DiagnosticNote> Notes;
  /// What to underline, if anything.
  Span Range;
  /// The qualified name of the enclosing function, without template arguments.
  std::string Function;
  /// These two move it, but only after the baseline has seen its own place.
  std::optional<DiagnosticEntry> Entry;
  /// If it lies in vendored code: the project's own line that causes it.
  std::optional<Place> OwnCause;

  auto operator<=>(const Diagnostic &) const = default;
};

/// A file that was not analysed in full, and why.
struct FileProblem {
  std::string File;
  std::string Message;
};

/// Equal for the diagnostics of one defect: the same place and check, and the
/// same thing to mend. The wording may differ between instantiations.
std::string identityOf(const Diagnostic &D);

/// Orders by place, and keeps one of the diagnostics that several sides or
/// files gave for the same defect. The result does not depend on the order
/// of the input.
void sortAndMerge(std::vector<Diagnostic> &Diagnostics);

} // namespace cuplumb

#endif
