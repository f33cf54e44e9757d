// The functions of all modules, and who calls or names whom. It is built from
// the indexes alone, and so is the same whatever the cache holds.

#ifndef CUPLUMB_LIB_LINK_CALLGRAPH_H
#define CUPLUMB_LIB_LINK_CALLGRAPH_H

#include "cuplumb/IR/Module.h"
#include "cuplumb/Link/Link.h"

namespace cuplumb::analysis {

class CallGraph {
public:
  using NodeId = unsigned;
  static constexpr NodeId Nowhere = ~0U;

  struct Module {
    unsigned Unit;
    ir::Index Listing;
    ir::Packed Code;
    NodeId First;
    Hash Digest;
    /// What it names but does not define: functions, and the keys of variables.
    llvm::DenseMap<Hash, NodeId> Imports = decltype(Imports)();
    llvm::DenseMap<Hash, Hash> Variables = decltype(Variables)();
    std::optional<ir::Module> Loaded;
  };

  struct Node {
    const ir::IndexedFunction *Entry;
    unsigned Module;
    /// Its place in order(), and that of the first of its cycle.
    unsigned Position = 0, Cycle = 0;
    /// Changes whenever its analysis may.
    Hash Key = 0;
    /// Of evaluating it in place.
    unsigned Cost = 0, Depth = 0;
    unsigned Calls = 0;
    bool IsNamed = false, IsNamedElsewhere = false;
    /// Another function of its name may be the one that is called.
    bool IsAmbiguous = false;
    bool IsSummarized = false;
    /// A library's function that leads to none of the user's.
    bool StaysInLibrary = false;
    /// Its cycle lies in several units.
    bool SpansUnits = false;
    /// What it leads to in other units has a lower number, or is in its cycle.
    unsigned Wave = 0;
    bool Rounds = false, Stores = false, Casts = false;
  };

  CallGraph(llvm::ArrayRef<LinkUnit> Units, unsigned InlineLimit,
            ir::Arena &Storage);

  llvm::ArrayRef<LinkUnit> Units;
  std::vector<Module> Modules;
  std::vector<Node> Nodes;

  /// Callees before callers.
  llvm::ArrayRef<NodeId> order() const { return Order; }
  unsigned unitOf(NodeId N) const { return Modules[Nodes[N].Module].Unit; }
  /// Calls \p Visit with each function that \p N names, and how often it calls
  /// it.
  void forEachEdge(NodeId N,
                   llvm::function_ref<void(NodeId, unsigned)> Visit) const;

  /// Nowhere also for library code that is not worth entering.
  NodeId resolve(const Function &F) const;
  NodeId find(Hash Module, int Index) const;
  Hash keyOf(const Decl &Field) const;
  const ir::Body &bodyOf(NodeId N);
  /// Frees all bodies if they have grown large.
  void trimBodies();
  /// Empty for 0.
  llvm::StringRef pathOf(Hash File) const { return Paths.lookup(File); }

  // Programs.cpp
  /// Whether the two units can be part of one program.
  bool belongTogether(unsigned A, unsigned B) const;
  /// Equal for units that are part of the same programs.
  Hash programsOf(unsigned Unit) const;
  /// Whether it is part of a program of which nothing is missing.
  bool isInWholeProgram(unsigned Unit) const;
  bool isDefined(Hash Symbol) const { return Defined.contains(Symbol); }

private:
  // Programs.cpp
  /// The one of \p Candidates, which are units, that \p Unit is linked with.
  std::optional<size_t> choose(unsigned Unit,
                               llvm::ArrayRef<unsigned> Candidates) const;
  void resolveFunctions();
  void resolveVariables();
  void findPrograms();

  // CallGraph.cpp
  void sortIntoCycles();
  void weigh(llvm::ArrayRef<NodeId> Cycle, unsigned InlineLimit);

  struct UnitFacts {
    bool HasMain = false, LacksDefinition = false;
    llvm::SmallSetVector<unsigned, 2> Uses;
    /// The units with a `main` that lead here, in order.
    llvm::SmallVector<unsigned, 1> Programs;
    bool IsWholeProgram = false;
  };

  /// The modules that recent tasks have read, and the stored size of those and
  /// of the first task's.
  ir::Arena Bodies;
  size_t LoadedBytes = 0, NeededBytes = 0;
  std::vector<UnitFacts> Facts;
  std::vector<NodeId> Order;
  llvm::DenseMap<Hash, unsigned> ById;
  llvm::DenseMap<Hash, llvm::StringRef> Paths;
  llvm::DenseSet<Hash> Defined;
};

} // namespace cuplumb::analysis

#endif
