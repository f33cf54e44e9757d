// Turns findings into diagnostics. The command, the plugin and the tidy module
// share it, so that all three show the same.

#ifndef CUPLUMB_REPORT_FINDINGS_H
#define CUPLUMB_REPORT_FINDINGS_H

#include "cuplumb/Link/Link.h"
#include "cuplumb/Report/Diagnostic.h"
#include "clang/Basic/SourceLocation.h"

namespace cuplumb {

Place placeOf(const ir::Site *At);

/// Invalid if the file cannot be read.
clang::SourceLocation locate(const Place &P, clang::SourceManager &Sources);

/// The findings that are not shown.
struct Withheld {
  /// By clang-tidy's comments.
  std::vector<Diagnostic> Suppressed;
  /// In vendored code, with no cause in the project's own.
  std::vector<Diagnostic> Vendored;
};
using PathTest = llvm::function_ref<bool(llvm::StringRef Path)>;

/// A finding that stays because a block comment lacks its partner gets a note
/// that says so.
std::vector<Diagnostic> toDiagnostics(llvm::ArrayRef<Finding> Findings,
                                      clang::SourceManager &Sources,
                                      PathTest IsVendored,
                                      Withheld *Rest = nullptr);
/// The same, with the comments that the files have now.
std::vector<Diagnostic> toDiagnostics(llvm::ArrayRef<Finding> Findings,
                                      PathTest IsVendored,
                                      Withheld *Rest = nullptr);

/// Names the limit, such as "the budget ran out in 'solve'; see --budget".
std::string describe(const Shortfall &Reached);

} // namespace cuplumb

#endif
