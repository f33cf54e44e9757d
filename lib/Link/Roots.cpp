#include "Roots.h"

using namespace llvm;

namespace cuplumb::analysis {
namespace {

using NodeId = CallGraph::NodeId;

class RootFinder {
public:
  RootFinder(CallGraph &Graph, Scheduler &Work, LinkServices &Services)
      : Graph(Graph), Work(Work), Services(Services) {}

  std::vector<Root> run();

private:
  const ir::IndexedFunction &entryOf(NodeId N) const {
    return *Graph.Nodes[N].Entry;
  }
  void add(Root New);
  void addOpen();
  void learnFrom(const Record *Done);
  void evaluateNew();
  void addUnreached();

  CallGraph &Graph;
  Scheduler &Work;
  LinkServices &Services;
  /// By Id, so that one call of an inline function stands for all its copies.
  DenseSet<Hash> Called, Named, Entered;
  DenseSet<Hash> OpenSlots;
  std::vector<NodeId> Opened;
  DenseMap<Hash, SmallVector<NodeId, 1>> Summarized;
  std::vector<Root> Roots;
  DenseMap<Hash, size_t> Positions;
  size_t Evaluated = 0;
};

} // namespace

/// Device code is linked across files only on request, and then has a header.
static bool isExportedBeyondView(const CallGraph &Graph, NodeId N,
                                 LinkServices &Services) {
  const ir::IndexedFunction &Entry = *Graph.Nodes[N].Entry;
  return Entry.Links == ir::Linkage::External && !Entry.IsMain &&
         !Entry.IsLibrary && (Entry.Header || Entry.Runs == Side::Host) &&
         !Graph.isInWholeProgram(Graph.unitOf(N)) &&
         !Services.seesAllUses(Graph.pathOf(Entry.Header), Entry.Name);
}

void RootFinder::add(Root New) {
  const ir::IndexedFunction &Entry = entryOf(New.Of);
  // Of the copies that are alike, one is enough.
  Hash Key = Entry.IsInHeader ? ir::hashOf(Entry.Id, Entry.Digest)
                              : ir::hashOf(New.Of);
  auto [Position, IsNew] = Positions.try_emplace(Key, Roots.size());
  if (IsNew)
    Roots.push_back(New);
  else
    Roots[Position->second].Reports =
        std::min(Roots[Position->second].Reports, New.Reports);
}

void RootFinder::learnFrom(const Record *Done) {
  for (SmallVector<const Record *> Rest = {Done}; !Rest.empty();) {
    const Record *Next = Rest.pop_back_val();
    if (!Next)
      continue;
    for (FunctionRef F : Next->Opened)
      Opened.push_back(Graph.find(F.Module, F.Index));
    OpenSlots.insert_range(Next->OpenSlots);
    for (Hash Id : Next->Entered)
      if (Entered.insert(Id).second)
        for (NodeId N : Summarized.lookup(Id))
          Rest.push_back(Work.recordOf({N, Purpose::Summary}));
  }
}

void RootFinder::addOpen() {
  for (NodeId N : std::exchange(Opened, {}))
    if (!entryOf(N).IsLibrary)
      add({N});
  for (NodeId N = 0; N < Graph.Nodes.size(); ++N)
    if (entryOf(N).Slot && !entryOf(N).IsLibrary &&
        OpenSlots.contains(entryOf(N).Slot))
      add({N});
}

void RootFinder::evaluateNew() {
  while (Evaluated < Roots.size()) {
    std::vector<Task> Tasks;
    for (; Evaluated < Roots.size(); ++Evaluated)
      Tasks.push_back({Roots[Evaluated].Of, Purpose::Root});
    Work.run(Tasks);
    for (const Task &T : Tasks)
      learnFrom(Work.recordOf(T));
    addOpen();
  }
}

/// What is named but was never run: callbacks, lambdas that a library holds,
/// and functions that only call each other.
void RootFinder::addUnreached() {
  std::vector<Task> Tasks;
  DenseSet<Hash> Copies;
  for (NodeId N : reverse(Graph.order()))
    if (const ir::IndexedFunction &Entry = entryOf(N);
        !Entry.IsLibrary && Named.contains(Entry.Id) &&
        !Called.contains(Entry.Id) && !Entered.contains(Entry.Id) &&
        (Entry.IsOwn || Graph.Nodes[N].IsNamed) &&
        (!Entry.IsInHeader ||
         Copies.insert(ir::hashOf(Entry.Id, Entry.Digest)).second))
      Tasks.push_back({N, Purpose::Root});
  Work.run(Tasks);
  // Callers come first, and may reach the others.
  for (const Task &T : Tasks) {
    if (Entered.contains(entryOf(T.Of).Id))
      continue;
    add({T.Of});
    learnFrom(Work.recordOf(T));
  }
  addOpen();
}

std::vector<Root> RootFinder::run() {
  for (NodeId N = 0; N < Graph.Nodes.size(); ++N) {
    if (Graph.Nodes[N].IsSummarized)
      Summarized[entryOf(N).Id].push_back(N);
    Graph.forEachEdge(N, [&](NodeId To, unsigned Calls) {
      if (entryOf(To).IsLibrary)
        return;
      bool IsSure = Calls && !entryOf(N).IsLibrary &&
                    Graph.Nodes[To].Cycle != Graph.Nodes[N].Cycle;
      (IsSure ? Called : Named).insert(entryOf(To).Id);
    });
  }
  for (NodeId N = 0; N < Graph.Nodes.size(); ++N) {
    const ir::IndexedFunction &Entry = entryOf(N);
    if (Entry.IsLibrary)
      continue;
    bool IsUsed = Called.contains(Entry.Id) || Named.contains(Entry.Id);
    if (Entry.IsMain || Graph.Nodes[N].IsAmbiguous) {
      add({N});
    } else if (!IsUsed && Entry.IsOwn) {
      bool IsForOthers =
          Entry.IsInHeader && Entry.Links != ir::Linkage::External &&
          !Entry.IsKernel && !Services.isAskedFor(Graph.pathOf(Entry.Header));
      add({N, IsForOthers ? Root::Evidence : Root::AllFindings});
    } else if (IsUsed && (Entry.Header || Entry.IsAnnounced) &&
               isExportedBeyondView(Graph, N, Services)) {
      // Without a header, it is shared just by the files that declare it.
      add({N, Graph.Nodes[N].IsNamedElsewhere && !Entry.Header ? Root::Nothing
              : Called.contains(Entry.Id) ? Root::AllButEntry
                                          : Root::AllFindings});
    }
  }
  evaluateNew();
  addUnreached();
  evaluateNew();
  sort(Roots, [](const Root &A, const Root &B) { return A.Of < B.Of; });
  return std::move(Roots);
}

std::vector<Root> findRoots(CallGraph &Graph, Scheduler &Work,
                            LinkServices &Services) {
  return RootFinder(Graph, Work, Services).run();
}

std::vector<Task> findExported(const CallGraph &Graph) {
  std::vector<Task> Tasks;
  DenseSet<Hash> Copies;
  for (auto [N, Each] : enumerate(Graph.Nodes)) {
    const ir::IndexedFunction &Entry = *Each.Entry;
    bool IsExported = Entry.Links == ir::Linkage::External ||
                      (Entry.Links == ir::Linkage::Inline && Entry.IsInHeader &&
                       Entry.Runs == Side::Host);
    if ((Entry.IsKernel || (IsExported && Entry.IsOwn)) && !Entry.IsLibrary &&
        !Entry.IsMain && !Entry.IsInitializer && !Entry.IsLambda &&
        Copies.insert(ir::hashOf(Entry.Id, Entry.Digest)).second)
      Tasks.push_back({NodeId(N), Purpose::Root, /*KnowsFields=*/true,
                       /*WantsContract=*/true});
  }
  return Tasks;
}

std::vector<Task> findCallable(const CallGraph &Graph, ArrayRef<Root> Roots,
                               LinkServices &Services) {
  std::vector<Task> Tasks;
  for (NodeId N = 0; N < Graph.Nodes.size(); ++N) {
    if (!Roots.empty() && Roots.front().Of == N)
      Roots.consume_front();
    else if (Graph.Nodes[N].IsNamed && isExportedBeyondView(Graph, N, Services))
      Tasks.push_back({N, Purpose::Root});
  }
  return Tasks;
}

} // namespace cuplumb::analysis
