// Finds what an error that was let pass has cost. After a call without a match,
// Clang resolves no call that needs its type, and instantiates nothing for it.

#ifndef CUPLUMB_DRIVER_PARSING_LOSTCALLS_H
#define CUPLUMB_DRIVER_PARSING_LOSTCALLS_H

namespace clang {
class DiagnosticsEngine;
class Expr;
class FunctionDecl;
} // namespace clang

namespace cuplumb {

/// A callee in the host function \p F that an error left unresolved, and that
/// may be a template with kernels behind it; or null.
const clang::Expr *findLostCall(const clang::FunctionDecl &F);

/// Reports that such an error has made \p F invalid.
void reportLostBody(clang::DiagnosticsEngine &Errors,
                    const clang::FunctionDecl &F);

} // namespace cuplumb

#endif
