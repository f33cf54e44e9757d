// A second try for files that fail on rules which nvcc does not apply. It
// parses as C++23, which drops most limits on constant expressions, and bends
// Clang's semantic analysis in ways too costly or too bold for every file.

#ifndef CUPLUMB_DRIVER_PARSING_LOOSEMODE_H
#define CUPLUMB_DRIVER_PARSING_LOOSEMODE_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class Decl;
class LangOptions;
class Sema;
} // namespace clang

namespace cuplumb {

/// The standard that asks for this mode. nvcc's own commands never name it.
inline constexpr llvm::StringRef LooseStandard = "c++23";

bool isLooseMode(const clang::LangOptions &Options);

/// Whether this mode may do away with the error, or with one that has this
/// note.
bool callsForLooseMode(unsigned DiagnosticId);

/// Whether this mode undoes what the error did to the AST.
bool isRepairedInLooseMode(unsigned DiagnosticId);

void installLooseMode(clang::Sema &S);

/// Undoes a declaration by which the newer standard alone takes a global name
/// that older code defines for itself.
void hideNewerGlobal(clang::Sema &S, clang::Decl &D);

/// Outside templates, Clang marks a `__shared__` variable with a constructor as
/// invalid. Call this at the token after an error, before any use of it.
void reviveSharedVariables(clang::Sema &S);

} // namespace cuplumb

#endif
