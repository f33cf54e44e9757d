// Runs the checks on an AST that another program has parsed.

#ifndef CUPLUMB_TOOLS_COMMON_INCLANG_H
#define CUPLUMB_TOOLS_COMMON_INCLANG_H

#include "cuplumb/Driver/Config/Config.h"
#include "cuplumb/Report/Findings.h"
#include "clang/AST/ASTContext.h"

namespace cuplumb {

enum class Sides { Own, Both };

/// The .cuplumb.yaml that applies to the main file.
llvm::Expected<Config> configFor(const clang::ASTContext &Context);

struct CheckResults {
  /// Those that the command would show for this file alone, in its order: none
  /// is suppressed, repeated or in an excluded file.
  std::vector<Diagnostic> Findings;
  /// On the functions whose analysis stopped at the budget.
  std::vector<DiagnosticNote> Remarks;
};

CheckResults runConfiguredChecks(clang::ASTContext &Context,
                                 const CheckSet &Checks, const Config &Settings,
                                 Sides Wanted);

clang::CharSourceRange rangeOf(const Span &S, clang::SourceManager &Sources);
std::vector<clang::FixItHint> fixOf(const DiagnosticNote &Note,
                                    clang::SourceManager &Sources);

} // namespace cuplumb

#endif
