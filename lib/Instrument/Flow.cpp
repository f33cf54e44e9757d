#include "cuplumb/Instrument/Flow.h"
#include <utility>

namespace cuplumb::instrument {

NodeId Flow::add(Node N) {
  Nodes.push_back(std::move(N));
  return Nodes.size() - 1;
}

NodeId Flow::constant(uint64_t Value) {
  return add({.Op = Node::Constant, .Immediate = Value});
}

/// The iterative algorithm of Cooper, Harvey and Kennedy.
static std::vector<unsigned> findParents(const std::vector<Block> &Blocks) {
  constexpr unsigned Unknown = ~0U;
  std::vector<unsigned> Parents(Blocks.size(), Unknown);
  Parents.front() = 0;
  auto CommonAncestor = [&](unsigned A, unsigned B) {
    while (A != B) {
      unsigned &Later = A > B ? A : B;
      Later = Parents[Later];
    }
    return A;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned B = 1; B < Blocks.size(); ++B) {
      unsigned Parent = Unknown;
      for (unsigned From : Blocks[B].Predecessors)
        if (Parents[From] != Unknown)
          Parent = Parent == Unknown ? From : CommonAncestor(Parent, From);
      Changed |= std::exchange(Parents[B], Parent) != Parent;
    }
  }
  return Parents;
}

Dominators::Dominators(const std::vector<Block> &Blocks)
    : First(Blocks.size()), Count(Blocks.size(), 1) {
  std::vector<unsigned> Parents = findParents(Blocks);
  for (unsigned B = Blocks.size() - 1; B > 0; --B)
    Count[Parents[B]] += Count[B];
  std::vector<unsigned> Used(Blocks.size(), 1);
  for (unsigned B = 1; B < Blocks.size(); ++B) {
    First[B] = First[Parents[B]] + Used[Parents[B]];
    Used[Parents[B]] += Count[B];
  }
}

bool Dominators::dominates(unsigned Above, unsigned Below) const {
  return First[Below] - First[Above] < Count[Above];
}

} // namespace cuplumb::instrument
