// Translates the arithmetic of a PTX function for the planner. A PTX register
// may be written many times, so this also builds the SSA form, on demand.

#ifndef CUPLUMB_INSTRUMENT_PTX_VALUES_H
#define CUPLUMB_INSTRUMENT_PTX_VALUES_H

#include "cuplumb/Instrument/PTX/Body.h"

namespace cuplumb::instrument::ptx {

/// How to get a node that can be tested into a register: by a load of Bits bits
/// from a parameter, or else by moving Name.
struct Root {
  llvm::StringRef Name;
  uint64_t Offset = 0;
  unsigned Bits = 0;

  bool operator<(const Root &Other) const {
    return std::tie(Name, Offset, Bits) <
           std::tie(Other.Name, Other.Offset, Other.Bits);
  }
};

class Values {
public:
  /// Adds nodes to Graph.
  Values(const Module &M, const Function &F, const Body &Blocks, Flow &Graph);

  /// An operand as the statement with the given index reads it.
  NodeId read(llvm::StringRef Operand, unsigned At);

  /// Describes the nodes that were read, and all that they depend on.
  std::map<NodeId, Root> finish();

private:
  /// A scope and a name.
  using Register = std::pair<unsigned, llvm::StringRef>;

  /// A register after a statement has written it, or on entry to a block.
  struct Version {
    Register Of;
    unsigned Place;
    bool OnEntry;
  };

  NodeId nodeFor(Version V);
  NodeId nodeFor(Root R, uint64_t Alignment);
  /// The register ahead of statement At, which may be the end of the block.
  NodeId reaching(Register R, unsigned Block, unsigned At);
  Node describe(Version V);
  Node describeArithmetic(unsigned At);
  std::optional<Root> parameterRead(Register R, unsigned At) const;
  bool isLoadedPointer(Register R, unsigned At) const;
  unsigned blockOf(unsigned At) const { return BlockOf[At - F.Header]; }

  const Module &M;
  const Function &F;
  const Body &Blocks;
  Flow &Graph;
  Dominators Tree;
  std::vector<unsigned> BlockOf;
  /// In order, and only the reachable ones.
  llvm::DenseMap<Register, llvm::SmallVector<unsigned, 1>> Writes;
  llvm::DenseMap<std::tuple<Register, unsigned, unsigned>, NodeId> Versions;
  std::vector<std::pair<NodeId, Version>> Undescribed;
  std::map<Root, NodeId> Roots;
};

} // namespace cuplumb::instrument::ptx

#endif
