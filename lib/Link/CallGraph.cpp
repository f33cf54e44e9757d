#include "CallGraph.h"

using namespace llvm;

namespace cuplumb::analysis {

/// What applying a summary counts for, in nodes.
constexpr unsigned CostOfSummary = 40;
/// A function with one call in its own file is evaluated only once either way,
/// and one that is given a function must be evaluated for it. These may be this
/// many times as large.
constexpr unsigned AllowanceForOneCall = 200;
constexpr unsigned MaxDepthInPlace = 24;
/// Short functions of a library may add up to an algorithm, such as a search in
/// a tree.
constexpr unsigned MaxLibraryCost = 600;
/// A module takes many times its stored size once it is read.
constexpr size_t MaxLoadedBytes = 8 << 20;

static bool isOpaque(const CallGraph::Node &N) {
  return N.StaysInLibrary && N.Cost > MaxLibraryCost;
}

CallGraph::CallGraph(ArrayRef<LinkUnit> Units, unsigned InlineLimit,
                     ir::Arena &Storage)
    : Units(Units), Facts(Units.size()) {
  for (auto [Number, Unit] : enumerate(Units)) {
    for (StringRef Bytes : Unit.Modules) {
      auto Stored = ir::Reader(Bytes, Storage).read<ir::Image>();
      auto Listing = ir::Reader(Stored.Index, Storage).read<ir::Index>();
      ById[Listing.Module] = Modules.size();
      Modules.push_back(
          Module{unsigned(Number), Listing, Stored.Code, NodeId(Nodes.size()),
                 ir::hashOf(Stored.Index, Unit.Budget, InlineLimit)});
      for (const ir::IndexedFunction &Entry : Listing.Functions) {
        Nodes.push_back({&Entry, unsigned(Modules.size() - 1)});
        Facts[Number].HasMain |= Entry.IsMain;
      }
      for (const ir::SourceFile *File : Listing.Files)
        Paths[File->Id] = File->Path;
    }
  }
  resolveFunctions();
  resolveVariables();
  findPrograms();
  for (NodeId N = 0; N < Nodes.size(); ++N) {
    forEachEdge(N, [&](NodeId To, unsigned Calls) {
      Nodes[To].Calls += std::max(Calls, Nodes[N].Entry->IsLibrary ? 2U : 1U);
      Nodes[To].IsNamed = true;
      Nodes[To].IsNamedElsewhere |= unitOf(To) != unitOf(N);
    });
  }
  sortIntoCycles();
  for (ArrayRef<NodeId> Rest = Order; !Rest.empty();) {
    ArrayRef<NodeId> Cycle = Rest.take_while(
        [&](NodeId N) { return Nodes[N].Cycle == Nodes[Rest[0]].Cycle; });
    weigh(Cycle, InlineLimit);
    Rest = Rest.drop_front(Cycle.size());
  }
}

static CallGraph::NodeId targetOf(const CallGraph::Module &From, int Index,
                                  Hash Symbol) {
  return Index != Function::Undefined
             ? From.First + Index
             : From.Imports.lookup_or(Symbol, CallGraph::Nowhere);
}

void CallGraph::forEachEdge(NodeId N,
                            function_ref<void(NodeId, unsigned)> Visit) const {
  for (const ir::Reference &R : Nodes[N].Entry->References)
    if (NodeId To = targetOf(Modules[Nodes[N].Module], R.Index, R.Symbol);
        To != Nowhere)
      Visit(To, R.Calls);
}

CallGraph::NodeId CallGraph::resolve(const Function &F) const {
  auto From = ById.find(F.Module);
  NodeId N = From == ById.end()
                 ? Nowhere
                 : targetOf(Modules[From->second], F.Index, F.Symbol);
  return N != Nowhere && isOpaque(Nodes[N]) ? Nowhere : N;
}

CallGraph::NodeId CallGraph::find(Hash Module, int Index) const {
  return Modules[ById.at(Module)].First + Index;
}

Hash CallGraph::keyOf(const Decl &Field) const {
  return Field.Symbol ? Modules[ById.at(Field.Module)].Variables.lookup_or(
                            Field.Symbol, Field.Key)
                      : Field.Key;
}

const ir::Body &CallGraph::bodyOf(NodeId N) {
  Module &Owner = Modules[Nodes[N].Module];
  if (!Owner.Loaded) {
    Owner.Loaded =
        ir::Reader(Owner.Code.unpack(Bodies), Bodies).read<ir::Module>();
    LoadedBytes += Owner.Code.size();
  }
  return Owner.Loaded->Bodies[N - Owner.First];
}

void CallGraph::trimBodies() {
  // What one task needs is no growth, or a large module would be read again
  // for each of its functions.
  if (!NeededBytes)
    NeededBytes = LoadedBytes;
  if (LoadedBytes <= NeededBytes + MaxLoadedBytes)
    return;
  for (Module &Each : Modules)
    Each.Loaded.reset();
  Bodies = ir::Arena();
  LoadedBytes = NeededBytes = 0;
}

/// Tarjan's algorithm, with a stack of its own since chains of calls may be
/// long.
void CallGraph::sortIntoCycles() {
  struct Visit {
    NodeId Of;
    unsigned NextEdge, Number;
  };
  constexpr unsigned Unseen = 0, Placed = ~0U;
  std::vector<unsigned> Lowest(Nodes.size(), Unseen);
  std::vector<Visit> Path;
  std::vector<std::pair<NodeId, unsigned>> Finished;
  unsigned Count = 0;
  for (NodeId Start = 0; Start < Nodes.size(); ++Start) {
    if (Lowest[Start] == Unseen)
      Path.push_back({Start, 0, Lowest[Start] = ++Count});
    while (!Path.empty()) {
      auto &[N, NextEdge, Number] = Path.back();
      ArrayRef<ir::Reference> Edges = Nodes[N].Entry->References;
      if (NextEdge < Edges.size()) {
        NodeId To = targetOf(Modules[Nodes[N].Module], Edges[NextEdge].Index,
                             Edges[NextEdge].Symbol);
        if (To != Nowhere && Lowest[To] == Unseen) {
          Path.push_back({To, 0, Lowest[To] = ++Count});
          continue;
        }
        Lowest[N] = std::min(Lowest[N], To == Nowhere ? Placed : Lowest[To]);
        ++NextEdge;
        continue;
      }
      Finished.emplace_back(N, Number);
      if (Lowest[N] == Number) {
        size_t First = Finished.size();
        while (First > 0 && Finished[First - 1].second >= Number)
          --First;
        unsigned Cycle = Order.size();
        for (auto [Member, Unused] : drop_begin(Finished, First)) {
          Lowest[Member] = Placed;
          Nodes[Member].Position = Order.size();
          Nodes[Member].Cycle = Cycle;
          Order.push_back(Member);
        }
        Finished.resize(First);
      }
      Path.pop_back();
    }
  }
}

void CallGraph::weigh(ArrayRef<NodeId> Cycle, unsigned InlineLimit) {
  Hash Key = 0;
  unsigned Wave = 0;
  bool SpansUnits = false;
  for (NodeId N : Cycle) {
    Node &Own = Nodes[N];
    uint64_t Cost = Own.Entry->Size;
    Own.Rounds = Own.Entry->Rounds && !Own.Entry->IsLibrary;
    Own.Stores = Own.Entry->Stores && !Own.Entry->IsLibrary;
    Own.Casts = Own.Entry->Casts && !Own.Entry->IsLibrary;
    Own.StaysInLibrary = Own.Entry->IsLibrary;

    forEachEdge(N, [&](NodeId To, unsigned Calls) {
      const Node &Callee = Nodes[To];
      bool IsLater = Callee.Position >= Own.Position;

      Cost += uint64_t(std::max(Calls, 1U)) *
              (IsLater || Callee.IsSummarized ||
                       (isOpaque(Callee) && !Own.Entry->IsLibrary)
                   ? CostOfSummary
                   : Callee.Cost);
      Own.StaysInLibrary &=
          IsLater ? Callee.Entry->IsLibrary : Callee.StaysInLibrary;
      if (!IsLater && !Callee.IsSummarized)
        Own.Depth =
            std::max(Own.Depth, Callee.Depth + !Callee.Entry->IsLibrary);
      Own.Rounds |= Callee.Rounds;
      Own.Stores |= Callee.Stores;
      Own.Casts |= Callee.Casts && Own.Entry->MayAllocate;
      bool Crosses = unitOf(To) != unitOf(N);
      if (Callee.Cycle == Own.Cycle)
        SpansUnits |= Crosses;
      else
        Wave = std::max(Wave, Callee.Wave + Crosses);
      Key = ir::hashOf(Key, Callee.Key, Modules[Callee.Module].Digest,
                       To - Modules[Callee.Module].First);
    });
    Own.Cost = std::min<uint64_t>(Cost, 1U << 30);
    bool IsCalledOnce =
        Own.Calls == 1 && !Own.IsNamedElsewhere && Cycle.size() == 1;
    Own.IsSummarized = Own.IsNamed && !Own.Entry->IsLibrary &&
                       !Own.Entry->IsInitializer &&
                       (Own.Cost > uint64_t(InlineLimit) *
                                       (IsCalledOnce || Own.Entry->TakesFunction
                                            ? AllowanceForOneCall
                                            : 1) ||
                        Own.Depth >= MaxDepthInPlace);
    Key = ir::hashOf(Key, Modules[Own.Module].Digest,
                     N - Modules[Own.Module].First, Own.IsSummarized);
  }
  for (auto [Index, N] : enumerate(Cycle)) {
    Nodes[N].Key = ir::hashOf(Key, Index);
    Nodes[N].Wave = Wave + SpansUnits;
    Nodes[N].SpansUnits = SpansUnits;
  }
}

} // namespace cuplumb::analysis
