#include "Roots.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace cuplumb::analysis;

namespace cuplumb {

/// No function this long is the heart of an allocator.
constexpr unsigned MaxAllocatorSize = 1200;
/// A wave with fewer nodes is not worth starting several processes for.
constexpr uint64_t MinParallelCost = 50'000;

namespace {

class Linker {
public:
  Linker(ArrayRef<LinkUnit> Units, const LinkOptions &Options,
         LinkServices &Services)
      : Options(Options), Services(Services),
        Graph(Units, Options.InlineLimit, Storage), Runner(Graph),
        Work(Runner, Services, Options.View, Storage), Fields(Graph, Services) {
    Runner.Fields = &Fields;
  }

  LinkResults run();
  void dump(raw_ostream &OS);

private:
  void summarize();
  std::vector<Task> probes();
  void gatherStores(ArrayRef<Root> Roots);
  void collect(const Task &T, decltype(Root::Reports) Reports);
  void collectObligations(const Task &T, bool MayRefute);
  bool isReported(const Finding &F, unsigned Unit,
                  decltype(Root::Reports) Reports);

  const LinkOptions Options;
  LinkServices &Services;
  ir::Arena Storage;
  CallGraph Graph;
  TaskRunner Runner;
  Scheduler Work;
  FieldTable Fields;
  std::vector<Task> Summaries;
  StringSet<> ContextFiles;
  LinkResults Results;
};

} // namespace

void Linker::summarize() {
  for (CallGraph::NodeId N : Graph.order())
    if (Graph.Nodes[N].IsSummarized)
      Summaries.push_back({N, Purpose::Summary});
  auto WaveOf = [&](const Task &T) { return Graph.Nodes[T.Of].Wave; };
  sort(Summaries, [&](const Task &A, const Task &B) {
    return std::pair(WaveOf(A), Graph.Nodes[A.Of].Position) <
           std::pair(WaveOf(B), Graph.Nodes[B.Of].Position);
  });
  const Task *Waiting = Summaries.data();
  for (ArrayRef<Task> Rest = Summaries; !Rest.empty();) {
    ArrayRef<Task> Wave = Rest.take_while(
        [&](const Task &T) { return WaveOf(T) == WaveOf(Rest[0]); });
    Rest = Rest.drop_front(Wave.size());
    uint64_t Cost = 0;
    bool SpansUnits = false;
    for (const Task &T : Wave) {
      Cost += Graph.Nodes[T.Of].Cost;
      SpansUnits |= Graph.Nodes[T.Of].SpansUnits;
    }
    if (Cost < MinParallelCost || SpansUnits)
      continue;
    Work.run({Waiting, Wave.begin()}, /*InOrder=*/true);
    Work.run(Wave);
    Waiting = Wave.end();
  }
  Work.run({Waiting, Summaries.data() + Summaries.size()}, /*InOrder=*/true);
}

std::vector<Task> Linker::probes() {
  std::vector<Task> Tasks;
  DenseSet<Hash> Copies;
  for (auto [N, Each] : enumerate(Graph.Nodes))
    if (const ir::IndexedFunction &Entry = *Each.Entry;
        Entry.MayAllocate && Each.Rounds && (Each.Stores || Each.Casts) &&
        (!Entry.IsInHeader ||
         Copies.insert(ir::hashOf(Entry.Id, Entry.Digest)).second))
      Tasks.push_back({CallGraph::NodeId(N), Purpose::Probe});
  Results.Unprobed = Tasks.size();
  erase_if(Tasks, [&](const Task &T) {
    return Graph.Nodes[T.Of].Entry->Size >= MaxAllocatorSize;
  });
  Results.Unprobed -= Tasks.size();
  return Tasks;
}

void Linker::gatherStores(ArrayRef<Root> Roots) {
  auto Add = [&](const Task &T) {
    // What is never instantiated never runs.
    if (const Record *Done = Work.recordOf(T);
        Done && !Graph.Nodes[T.Of].Entry->IsUninstantiated)
      Fields.add(Graph.Nodes[T.Of].Entry->IsInHeader && T.For == Purpose::Root
                     ? std::nullopt
                     : std::optional(Graph.unitOf(T.Of)),
                 Done->Stores);
  };
  for_each(Summaries, Add);
  for (const Root &Each : Roots)
    Add({Each.Of, Purpose::Root});
}

bool Linker::isReported(const Finding &F, unsigned Unit,
                        decltype(Root::Reports) Reports) {
  const CheckInfo &Check = allChecks()[F.Check];
  if (Reports == Root::Nothing ||
      (Reports == Root::Evidence && Check.IsFallback) ||
      (Reports != Root::AllFindings && F.NeedsOutsideCaller))
    return false;
  // The alignment of host code that has nothing to do with CUDA was not asked
  // for.
  if (F.Kind == Defect::Alignment && !F.Where.OnDevice &&
      (Graph.Units[Unit].IsContext ||
       ContextFiles.contains(F.Where.At->File->Path)))
    return false;
  return (F.Where.OnHost && Options.ReportsHost) ||
         (F.Where.OnDevice && Options.ReportsDevice);
}

void Linker::collect(const Task &T, decltype(Root::Reports) Reports) {
  const Record *Done = Work.recordOf(T);
  if (!Done)
    return;
  unsigned Unit = Graph.unitOf(T.Of);
  UnitReport &Own = Results.Units[Unit];
  for (Finding &F :
       ir::Reader(Done->Findings, Storage).read<std::vector<Finding>>()) {
    if (!isReported(F, Unit, Reports))
      continue;
    const CheckInfo &Check = allChecks()[F.Check];
    const CheckSet &On = Graph.Units[Unit].Checks;
    if (On.contains(Check.Name))
      Own.Findings.push_back(std::move(F));
    else if (Check.IsForDebugBuilds && On.contains(Check.Parent))
      Own.OnlyUnderDebug.push_back(std::move(F));
  }
  if (Reports != Root::Nothing)
    append_range(Results.Descriptions, Done->Descriptions);
  if (T.For == Purpose::Probe)
    Results.Unprobed += Done->Reached != Limit::None;
  else if (Done->Reached != Limit::None)
    Own.Shortfalls.push_back({Done->At, Done->Name, Done->Reached});
  collectObligations(T, Reports != Root::Nothing);
}

void Linker::collectObligations(const Task &T, bool MayRefute) {
  const Record *Done = Work.recordOf(T);
  if (!Done || !Options.WantsObligations)
    return;
  for (Obligation &Each :
       ir::Reader(Done->Obligations, Storage).read<std::vector<Obligation>>()) {
    if (Each.Ends == Verdict::Refuted && !MayRefute)
      Each.Ends = Verdict::Required;
    if (Each.OnDevice ? Options.ReportsDevice : Options.ReportsHost)
      Results.Obligations.push_back(std::move(Each));
  }
}

LinkResults Linker::run() {
  Results.Units.resize(Graph.Units.size());
  for (const LinkUnit &Unit : Graph.Units)
    if (Unit.IsContext)
      ContextFiles.insert(Unit.File);
  summarize();
  std::vector<Root> Roots = findRoots(Graph, Work, Services);
  gatherStores(Roots);

  std::vector<Task> Final, Callable, Probes = probes();
  for (const Root &Each : Roots)
    Final.push_back({Each.Of, Purpose::Root});
  if (Options.WantsObligations)
    Callable = findCallable(Graph, Roots, Services);
  Work.run(Callable);
  std::vector<Task> Last = Probes;
  for (Task &T : concat<Task>(Final, Callable)) {
    const Record *First = Work.recordOf(T);
    T.KnowsFields = First && (First->IsUnchecked ||
                              Fields.digest(Graph.unitOf(T.Of), First->Asked));
    if (T.KnowsFields)
      Last.push_back(T);
  }
  std::vector<Task> Exported =
      Options.WantsContracts ? findExported(Graph) : std::vector<Task>();
  append_range(Last, Exported);
  Work.run(Last);
  Work.save();
  for (const Task &T : Exported)
    if (const Record *Done = Work.recordOf(T))
      Results.Contracts.push_back(*Done->Requires);
  mergeContracts(Results.Contracts);

  for (const Task &T : concat<const Task>(Summaries, Probes))
    collect(T, Root::AllFindings);
  for (auto [T, Each] : zip_equal(Final, Roots))
    collect(T, Each.Reports);
  for (const Task &T : Callable)
    collectObligations(T, /*MayRefute=*/false);
  std::vector<Finding> AboutResults;
  for (const UnitReport &Each : Results.Units)
    copy_if(Each.Findings, std::back_inserter(AboutResults),
            [](const Finding &F) { return F.IsAboutResult; });
  for (auto [Each, Failure] : zip_equal(Results.Units, Work.Failures)) {
    Each.Findings = mergeFindings(std::move(Each.Findings), AboutResults);
    Each.OnlyUnderDebug = mergeFindings(std::move(Each.OnlyUnderDebug), {});
    Each.Failure = Failure;
  }
  mergeObligations(Results.Obligations);
  Results.Summaries = Summaries.size();
  Results.Roots = Roots.size();
  Results.Reused = Work.Reused;
  return std::move(Results);
}

void Linker::dump(raw_ostream &OS) {
  for (CallGraph::NodeId N = 0; N < Graph.Nodes.size(); ++N)
    if (!Graph.Nodes[N].Entry->IsLibrary)
      ir::dump(Graph.bodyOf(N), OS);
  summarize();
  for (const Task &T : Summaries) {
    OS << "summary " << Graph.bodyOf(T.Of).Of->Name << '\n';
    if (const Summary *Known = Runner.summaryOf(T.Of))
      analysis::dump(*Known, OS);
  }
  Runner.Dump = &OS;
  findRoots(Graph, Work, Services);
}

LinkResults link(ArrayRef<LinkUnit> Units, const LinkOptions &Options,
                 LinkServices &Services) {
  TimeTraceScope Scope("cuplumb link");
  auto Whole = std::make_shared<Linker>(Units, Options, Services);
  LinkResults Results = Whole->run();
  Results.Storage = Whole;
  return Results;
}

void dump(ArrayRef<LinkUnit> Units, unsigned InlineLimit, raw_ostream &OS) {
  LinkServices InProcess;
  Linker(Units, {InlineLimit}, InProcess).dump(OS);
}

Boundary boundaryOf(ArrayRef<LinkUnit> Units) {
  StringSet<> Undefined, Exported;
  for (const LinkUnit &Unit : Units) {
    ir::Arena Storage;
    for (StringRef Bytes : Unit.Modules) {
      StringRef Listing = ir::Reader(Bytes, Storage).read<ir::Image>().Index;
      for (const ir::IndexedFunction &Entry :
           ir::Reader(Listing, Storage).read<ir::Index>().Functions) {
        if (!Entry.Name.empty() && !Entry.IsMain)
          Exported.insert(Entry.Name);
        for (const ir::Reference &R : Entry.References)
          if (!R.Name.empty() && !R.IsOnDevice)
            Undefined.insert(R.Name);
      }
    }
  }
  return {{Undefined.keys().begin(), Undefined.keys().end()},
          {Exported.keys().begin(), Exported.keys().end()}};
}

} // namespace cuplumb
