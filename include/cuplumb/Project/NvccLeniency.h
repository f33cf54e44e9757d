// Makes Clang's semantic analysis accept what nvcc accepts, where no flag or
// header can.

#ifndef CUPLUMB_PROJECT_NVCCLENIENCY_H
#define CUPLUMB_PROJECT_NVCCLENIENCY_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace cuplumb {

/// It has to come before the consumer that writes a precompiled header.
std::unique_ptr<clang::ASTConsumer> createNvccLeniency();

} // namespace cuplumb

#endif
