// The access table: what each PTX instruction requires of its operands. LLVM's
// intrinsics and inline assembly are looked up here too.

#ifndef CUPLUMB_INSTRUMENT_PTX_ACCESSES_H
#define CUPLUMB_INSTRUMENT_PTX_ACCESSES_H

#include "cuplumb/Instrument/PTX/Syntax.h"
#include "cuplumb/Instrument/Requirement.h"

namespace cuplumb::instrument::ptx {

struct Access {
  Requirement Need;
  /// The value that must be aligned. A size or a stride has only a Base.
  Address Operand;
  /// The operand counts only in this many lanes of a warp, from the first.
  unsigned Lanes = 32;
  /// The last operand of cp.async: a byte count, or a predicate that says to
  /// read nothing. The source is not accessed when nothing is read.
  llvm::StringRef SourceSize;

  bool isConditional(const Statement &S) const {
    return !S.Guard.empty() || Lanes < 32 || !SourceSize.empty();
  }
};

/// Leaves out requirements of one byte, and accesses to parameters, which the
/// compiler lays out itself.
llvm::SmallVector<Access, 2> accessesOf(const Statement &S);

/// The bits in each element of the instruction's type.
unsigned elementBits(const Statement &S);

} // namespace cuplumb::instrument::ptx

#endif
