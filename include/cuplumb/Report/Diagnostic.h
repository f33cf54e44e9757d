// A finding as plain data, which outlives its AST, crosses from a job to the
// main process and is kept in the cache.

#ifndef CUPLUMB_REPORT_DIAGNOSTIC_H
#define CUPLUMB_REPORT_DIAGNOSTIC_H

#include "cuplumb/Checks/Finding.h"
#include "llvm/Support/JSON.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cuplumb {

struct Place {
  /// Absolute, with symbolic links resolved.
  std::string File;
  /// Both count from 1, and columns count bytes.
  unsigned Line = 0;
  unsigned Column = 0;
};

struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
};

struct DiagnosticNote {
  Place Where;
  std::string Message;
  std::vector<Edit> Fix;
  bool FixIsSafe = false;
};

struct Diagnostic {
  std::string Check;
  Place Where;
  std::string Message;
  std::vector<DiagnosticNote> Notes;
};

/// Leaves out the findings that a NOLINT comment suppresses.
std::vector<Diagnostic> toDiagnostics(llvm::ArrayRef<Finding> Findings,
                                      clang::ASTContext &Context);

/// Orders by place, and keeps one of the diagnostics that several sides or
/// files gave for the same defect. The result does not depend on the order
/// of the input.
void sortAndMerge(std::vector<Diagnostic> &Diagnostics);

llvm::json::Value toJSON(const Diagnostic &D);
bool fromJSON(const llvm::json::Value &Value, Diagnostic &D,
              llvm::json::Path Path);

} // namespace cuplumb

#endif
