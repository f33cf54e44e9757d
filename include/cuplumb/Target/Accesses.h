// The access table: what each PTX instruction requires of its operands. LLVM's
// intrinsics and inline assembly are looked up here too.

#ifndef CUPLUMB_TARGET_ACCESSES_H
#define CUPLUMB_TARGET_ACCESSES_H

#include "cuplumb/Target/Requirement.h"
#include "cuplumb/Target/Syntax.h"

namespace cuplumb::target {

struct Access {
  Requirement Need;
  /// The value that must be aligned. A size or a stride has only a Base.
  Address Operand;
  /// The operand counts only in this many lanes of a warp, from the first.
  unsigned Lanes = 32;
  /// The last operand of cp.async: a byte count, or a predicate that says to
  /// read nothing. The source is not accessed when nothing is read.
  llvm::StringRef SourceSize;
  /// The size of a cp.async, which is its alignment, if that is no literal.
  llvm::StringRef AlignmentOperand;
  /// The instruction as messages name it, such as "cp.async". A string literal.
  llvm::StringRef Instruction;

  bool isConditional(const Statement &S) const {
    return !S.Guard.empty() || Lanes < 32 || !SourceSize.empty();
  }
};

/// Leaves out accesses to parameters, which the compiler lays out itself. An
/// alignment that the text does not give is 1.
llvm::SmallVector<Access, 2> allAccessesOf(const Statement &S);

/// Those that require more than one byte.
llvm::SmallVector<Access, 2> accessesOf(const Statement &S);

/// The bits in each element of the instruction's type.
unsigned elementBits(const Statement &S);

} // namespace cuplumb::target

#endif
