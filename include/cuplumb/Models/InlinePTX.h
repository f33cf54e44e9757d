// The memory accesses in the text of an asm statement.

#ifndef CUPLUMB_MODELS_INLINEPTX_H
#define CUPLUMB_MODELS_INLINEPTX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cuplumb::model {

struct AsmAccess {
  /// The instruction without its modifiers, such as "cp.async".
  llvm::StringRef Instruction;
  /// The address is operand `%Operand` plus Offset. Without an operand, the
  /// statement computes it in some other way.
  std::optional<unsigned> Operand;
  int64_t Offset = 0;
  bool Writes = false;
  /// Unless AlignmentOperand holds it.
  unsigned Alignment = 1;
  std::optional<unsigned> AlignmentOperand;
};

struct AsmMeaning {
  llvm::SmallVector<AsmAccess, 2> Accesses;
  /// Operand 0 is operand 1 in another address space.
  bool ConvertsAddress = false;
  bool ReadsLaneIndex = false;
  /// Some instruction runs under a predicate of the statement's own.
  bool IsPredicated = false;
  /// The operand that is not zero when they all run, if one decides that.
  std::optional<unsigned> Enabler;
  bool Traps = false;
  /// It has a bar, a barrier or a wait on an mbarrier.
  bool Synchronizes = false;
};

AsmMeaning readInlinePTX(llvm::StringRef Text);

} // namespace cuplumb::model

#endif
