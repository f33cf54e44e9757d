// To Clang, `__host__` and `__device__` are part of a function's signature. To
// nvcc they are not: a redeclaration or specialization that leaves them out, or
// names others, is the same function, which runs wherever either says.

#ifndef CUPLUMB_DRIVER_PARSING_EXECUTIONSPACES_H
#define CUPLUMB_DRIVER_PARSING_EXECUTIONSPACES_H

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cuplumb {

bool namesExecutionSpace(const clang::FunctionDecl *F);

/// Makes \p New agree with the functions that it may declare again, or
/// specialize.
void mergeExecutionSpaces(clang::Sema &S, clang::FunctionDecl *New,
                          llvm::ArrayRef<clang::FunctionDecl *> Earlier,
                          bool Specializes);

/// nvcc objects to a call of the wrong side only in code that it emits. Clang
/// does the same for functions that are, if only implicitly, for both sides.
void openToBothSides(clang::FunctionDecl *F,
                     llvm::ArrayRef<clang::FunctionDecl *> Earlier);

/// Whether an error is about code that only the other side runs, and that nvcc
/// lets pass: the body of a device function on the host side, or a call of the
/// wrong side in a function for both.
bool isOtherSidesError(const clang::Sema &S, unsigned DiagnosticId);

/// The function that is being parsed, if it is the host's and this is the
/// device side. nvcc lets it call device functions there.
const clang::FunctionDecl *hostCallerOnDeviceSide(const clang::Sema &S);

} // namespace cuplumb

#endif
