// The PTX instruction that an NVVM intrinsic becomes.

#ifndef CUPLUMB_TARGET_INTRINSICS_H
#define CUPLUMB_TARGET_INTRINSICS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuplumb::target {

/// An instruction that stands for an intrinsic in the access table, with "$N"
/// for argument N. Empty if the intrinsic has no requirement. Name starts with
/// "llvm." and lacks the suffixes of overloaded types.
std::string spellIntrinsic(llvm::StringRef Name, unsigned Arguments,
                           unsigned ResultBits);

} // namespace cuplumb::target

#endif
