// What a value's remainder by a power of two depends on.

#ifndef CUPLUMB_INSTRUMENT_RESIDUES_H
#define CUPLUMB_INSTRUMENT_RESIDUES_H

#include "cuplumb/Instrument/Flow.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/KnownBits.h"
#include <map>
#include <optional>

namespace cuplumb::instrument {

/// Constant plus the sum of coefficient times node, modulo a power of two.
struct Residue {
  uint32_t Constant = 0;
  /// Sorted by node, with no zero coefficient.
  llvm::SmallVector<std::pair<NodeId, uint32_t>, 2> Terms;

  bool isZero() const { return Constant == 0 && Terms.empty(); }
  bool operator==(const Residue &) const = default;
  bool operator<(const Residue &Other) const {
    return std::tie(Constant, Terms) < std::tie(Other.Constant, Other.Terms);
  }
};

/// For some nodes, the roots, how many of their low bits must be zero.
using RootTest = std::map<NodeId, unsigned>;

class Residues {
public:
  explicit Residues(const std::vector<Node> &Nodes);

  /// The low Bits of a value. Two values with the same result agree in them.
  Residue of(NodeId Value, unsigned Bits);

  /// A test that, when it passes, makes the low Bits of the value zero.
  std::optional<RootTest>
  rootTestFor(NodeId Value, unsigned Bits,
              llvm::function_ref<bool(const Node &)> IsRoot);

private:
  struct Demand;

  void solveKnownBits();
  std::optional<llvm::KnownBits> transfer(const Node &N) const;
  std::optional<uint32_t> knownLow(NodeId Value, unsigned Bits) const;

  Residue compute(NodeId Value, unsigned Bits);
  Residue ofMerge(NodeId Value, unsigned Bits);
  Residue ofBitwise(NodeId Value, unsigned Bits);
  void addScaled(Residue &Sum, NodeId Value, uint32_t Factor, unsigned Bits);

  bool demand(NodeId Value, unsigned Bits, Demand &State);
  bool demandTerm(NodeId Value, unsigned Bits, Demand &State);

  const std::vector<Node> &Nodes;
  /// Empty for a node that no execution reaches.
  std::vector<std::optional<llvm::KnownBits>> Known;
  llvm::DenseMap<std::pair<NodeId, unsigned>, Residue> Cache;
  unsigned Depth = 0;
};

} // namespace cuplumb::instrument

#endif
