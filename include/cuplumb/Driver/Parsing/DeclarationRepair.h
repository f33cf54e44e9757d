// Mends the user's declarations of functions where nvcc relates them to earlier
// ones in another way than Clang does.

#ifndef CUPLUMB_DRIVER_PARSING_DECLARATIONREPAIR_H
#define CUPLUMB_DRIVER_PARSING_DECLARATIONREPAIR_H

namespace clang {
class Sema;
} // namespace clang

namespace cuplumb {

/// It leaves a `#pragma clang attribute` open.
void installDeclarationRepair(clang::Sema &S);

} // namespace cuplumb

#endif
