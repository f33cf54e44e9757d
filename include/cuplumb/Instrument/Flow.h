// A function reduced to what decides alignment: its control flow, and how the
// low bits of its addresses are computed. LLVM IR and PTX are both translated
// to this, so that one planner serves both.

#ifndef CUPLUMB_INSTRUMENT_FLOW_H
#define CUPLUMB_INSTRUMENT_FLOW_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <vector>

namespace cuplumb::instrument {

using NodeId = unsigned;

/// Nodes model this many low bits of a value. A narrower value is Opaque.
inline constexpr unsigned ModelledBits = 16;

/// A value in SSA form.
struct Node {
  enum Kind : uint8_t {
    /// Any multiple of Immediate.
    Opaque,
    Constant,
    Copy,
    Add,
    Sub,
    Mul,
    /// The operand shifted left by an unknown amount.
    ShiftLeft,
    /// The operand shifted right by Immediate.
    ShiftRight,
    And,
    Or,
    Xor,
    /// One of the operands: a phi, a select, a minimum.
    Merge,
  };

  Kind Op = Opaque;
  llvm::SmallVector<NodeId, 2> Operands;
  uint64_t Immediate = 1;
  /// The block that defines the value.
  unsigned Block = 0;
  /// Whether the value can be computed on entry.
  bool AtEntry = false;
  /// Whether it is a pointer from memory, which can be tested at the end of its
  /// block.
  bool IsLoadedPointer = false;
};

/// An operand that must be a multiple of Alignment.
struct Site {
  NodeId Value = 0;
  unsigned Alignment = 1;
  unsigned Block = 0;
  /// The number of instructions ahead of the access in its block.
  unsigned Position = 0;
  /// From this position on the access is sure to run, and Value can be
  /// computed without side effects.
  unsigned Earliest = 0;
  /// Whether the instruction may run without making the access.
  bool Conditional = false;
};

struct Block {
  llvm::SmallVector<unsigned, 2> Predecessors;
  /// Whether code can be put on the edges that come from earlier blocks.
  bool EdgesTakeCode = true;
};

struct Flow {
  /// The reachable blocks, in reverse post-order.
  std::vector<Block> Blocks;
  std::vector<Node> Nodes;
  /// Ordered by block and position.
  std::vector<Site> Sites;
  /// The number of instructions.
  unsigned Size = 0;
  /// Whether the body may be duplicated.
  bool CanDuplicate = false;
  /// Whether it has a barrier, a shuffle or the like, at which threads that had
  /// chosen different copies would not meet.
  bool JoinsThreads = false;
  /// The threads of a kernel agree on its AtEntry values. Callers need not.
  bool IsKernel = false;

  NodeId add(Node N);
  NodeId constant(uint64_t Value);
};

class Dominators {
public:
  explicit Dominators(const std::vector<Block> &Blocks);
  /// A block dominates itself.
  bool dominates(unsigned Above, unsigned Below) const;

private:
  /// A block's subtree is numbered from First[Block], Count[Block] in a row.
  std::vector<unsigned> First, Count;
};

} // namespace cuplumb::instrument

#endif
