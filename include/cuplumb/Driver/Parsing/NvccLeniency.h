// Makes Clang's semantic analysis accept what nvcc accepts, where no flag or
// header can.

#ifndef CUPLUMB_DRIVER_PARSING_NVCCLENIENCY_H
#define CUPLUMB_DRIVER_PARSING_NVCCLENIENCY_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace cuplumb {

/// It has to come before the consumer that writes a precompiled header.
std::unique_ptr<clang::ASTConsumer> createNvccLeniency();

/// Whether this is an error that nvcc may let pass, and after which Clang
/// builds the AST that was meant: a missing `template` or `typename`, a name
/// that only a late lookup finds, a misplaced attribute or `#pragma unroll`,
/// `%clock` for `%%clock` in inline PTX, or an initializer for an array of
/// variable length, whose values are then unknown.
bool isToleratedError(unsigned DiagnosticId);

} // namespace cuplumb

#endif
