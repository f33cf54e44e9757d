// Runs the checks on an AST that another program has parsed.

#ifndef CUPLUMB_TOOLS_COMMON_INCLANG_H
#define CUPLUMB_TOOLS_COMMON_INCLANG_H

#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Driver/Config/Config.h"

namespace cuplumb {

enum class Sides { Own, Both };

/// The .cuplumb.yaml that applies to the main file.
llvm::Expected<Config> configFor(const clang::ASTContext &Context);

/// The findings are those that the command would show, in its order: none is
/// suppressed, repeated or in an excluded file.
CheckResults runConfiguredChecks(clang::ASTContext &Context,
                                 const CheckSet &Checks, const Config &Settings,
                                 Sides Wanted);

/// The format of the remark on each of CheckResults::Unfinished.
inline constexpr char UnfinishedRemark[] =
    "cuplumb's analysis of %0 stopped at its budget; raise 'budget' in "
    ".cuplumb.yaml";

} // namespace cuplumb

#endif
