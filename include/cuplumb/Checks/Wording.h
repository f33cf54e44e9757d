// Phrases and fixes that several checks share.

#ifndef CUPLUMB_CHECKS_WORDING_H
#define CUPLUMB_CHECKS_WORDING_H

#include "cuplumb/Checks/Reporter.h"

namespace cuplumb {

/// "1 byte", "4 bytes".
std::string bytes(int64_t Count);

/// Such as "is read as 'float4', which requires 16".
std::string describeUse(const AccessFact &Access);

/// Such as "4 bytes past a 16-byte boundary when 'threadIdx.x' is 1".
std::string describeMisplacement(const AccessFact &Access);

/// Reports a cast that lacks proof, once for each root pointer in a function.
void reportUnprovedCasts(const Facts &Found, AccessFact::CastKind Kind,
                         Reporter &Out);

/// Notes on where the operands were allocated and last written.
std::vector<Remark> describeOperands(const CopyFact &Copy);

/// A note that offers to swap the operands; nothing if they cannot be edited.
std::optional<Note> swapOperands(const CopyFact &Copy,
                                 clang::ASTContext &Context);

/// Where \p E is spelled in a file, also inside the argument of a macro.
std::optional<clang::CharSourceRange> spellingOf(const clang::Expr *E,
                                                 clang::ASTContext &Context);

} // namespace cuplumb

#endif
