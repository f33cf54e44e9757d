// The text of an asm statement, as steps on numbered registers.

#ifndef CUPLUMB_MODELS_INLINEPTX_H
#define CUPLUMB_MODELS_INLINEPTX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace cuplumb::model {

struct AsmOperand {
  enum Kind : uint8_t { Unknown, Constant, Register, LaneIndex } Is = Unknown;
  int64_t Number = 0;
};

struct AsmAccess {
  /// The instruction without its modifiers, such as "cp.async".
  llvm::StringRef Instruction;
  /// What must be a multiple of the alignment: an address, or else a byte count
  /// or stride.
  AsmOperand Subject, Alignment;
  bool IsAddress = true, Writes = false;
  /// It counts only in this many lanes of a warp, from the first.
  unsigned Lanes = 32;
};

struct AsmStep {
  enum Kind : uint8_t {
    /// Its results are unknown.
    Other,
    Move,
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    /// (then, else, test)
    Select,
    Trap,
    /// Goes to Target; without one, out of sight.
    Branch,
    Label,
    /// A label that a branch from below may reach.
    LoopHead,
  };

  Kind Is = Other;
  /// Of its inputs.
  bool IsSigned = false, IsWide = true;
  /// It has a bar, a barrier or a wait on an mbarrier.
  bool Synchronizes = false;
  std::optional<AsmOperand> Guard;
  bool GuardIsNegated = false;
  llvm::SmallVector<unsigned, 1> Results;
  llvm::SmallVector<AsmOperand, 3> Inputs;
  llvm::SmallVector<AsmAccess, 0> Accesses;
  /// Numbers a label, also in the branches to it.
  std::optional<unsigned> Target;
};

struct AsmProgram {
  std::vector<AsmStep> Steps;
  /// The first are the statement's operands.
  unsigned Registers = 0;
};

AsmProgram readInlinePTX(llvm::StringRef Text, unsigned Operands);

} // namespace cuplumb::model

#endif
