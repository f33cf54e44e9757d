#include "Tasks.h"
#include "cuplumb/Checks/Checker.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cuplumb::analysis {

/// A probe uses no summaries, and what needs more than this is no allocator.
constexpr unsigned ProbeBudget = 30'000;
/// A summary takes many times its stored size once it is read.
constexpr size_t MaxLoadedBytes = 8 << 20;
/// A longer trace costs more to check than to make again, and nearly always
/// meets a field that needs a second turn anyway.
constexpr size_t MaxEventsCheckedTwice = 200;

namespace {

/// The project as one task sees it. It notes what the task asks and meets.
class TaskView : public Program {
public:
  TaskView(TaskRunner &Runner, const Task &T)
      : Runner(Runner), Graph(Runner.Graph), T(T) {}

  std::optional<Definition> resolve(const Function &F) override {
    Definition N = Graph.resolve(F);
    return N == CallGraph::Nowhere ? std::nullopt : std::optional(N);
  }
  const ir::Body &bodyOf(Definition D) override { return Graph.bodyOf(D); }
  Way applySummary(Definition D, Evaluator &Caller, const Call &C,
                   Value &Result) override;
  void noteEntered(Definition D) override {
    Entered.insert(Graph.Nodes[D].Entry->Id);
  }
  void noteOpen(Definition D) override { Opened.insert(D); }
  Hash keyOf(const Decl &Field) override { return Graph.keyOf(Field); }
  const FieldSummary *summaryOf(Hash Field) override {
    if (T.For == Purpose::Root)
      Asked.insert(Field);
    return T.KnowsFields ? Runner.Fields->find(Graph.unitOf(T.Of), Field)
                         : nullptr;
  }

  SetVector<Hash> Entered, Asked;
  SetVector<Definition> Opened;

private:
  TaskRunner &Runner;
  CallGraph &Graph;
  const Task &T;
};

} // namespace

Program::Way TaskView::applySummary(Definition D, Evaluator &Caller,
                                    const Call &C, Value &Result) {
  const CallGraph::Node &Callee = Graph.Nodes[D], &Own = Graph.Nodes[T.Of];
  if (!Callee.IsSummarized)
    return Way::InPlace;
  // Only what comes earlier is sure to be done, however the jobs are dealt out.
  bool IsReady = T.For == Purpose::Root ? Callee.Cycle <= Own.Cycle
                                        : Callee.Position < Own.Position;
  const Summary *Known = IsReady ? Runner.summaryOf(D) : nullptr;
  if (!Known)
    return Callee.Cost <= DefaultInlineLimit && !IsReady ? Way::InPlace
                                                         : Way::Unavailable;
  Call Resolved = C;
  Resolved.Callee = Known->Of;
  std::optional<Value> Applied = apply(*Known, Caller, Resolved);
  Result = Applied.value_or(Value());
  return Applied ? Way::Applied : Way::Misfit;
}

const Summary *TaskRunner::summaryOf(CallGraph::NodeId N) {
  StringRef Bytes = Summaries.lookup(N);
  if (Bytes.empty())
    return nullptr;
  auto [Entry, IsNew] = Loaded.try_emplace(N);
  if (IsNew) {
    Entry->second = readSummary(Bytes, Storage);
    LoadedBytes += Bytes.size();
  }
  return &Entry->second;
}

std::string TaskRunner::run(const Task &T) {
  if (LoadedBytes > MaxLoadedBytes)
    std::tie(Storage, Loaded, LoadedBytes) =
        std::tuple(ir::Arena(), decltype(Loaded)(), 0);
  Graph.trimBodies();
  const ir::Body &Code = Graph.bodyOf(T.Of);
  TimeTraceScope Scope("cuplumb function", Code.Of->QualifiedName);
  const CallGraph::Module &Owner = Graph.Modules[Graph.Nodes[T.Of].Module];
  TaskView View(*this, T);
  Terms Make;
  Execution Run(View, Make, T.For,
                T.For == Purpose::Probe ? ProbeBudget
                                        : Graph.Units[Owner.Unit].Budget);
  Evaluator Steps(Run);
  // A module holds the version of a function that its side calls.
  Side On = Code.Of->Runs;
  if (T.For == Purpose::Summary &&
      (On == Side::Either ||
       (Code.Of->FollowsCaller && !Owner.Listing.HasHostCode)))
    On = Owner.Listing.ParsedFor;
  Steps.evaluateEntry(Code, On);

  Record Done{.At = Code.Of->At,
              .Name = Code.Of->QualifiedName.empty() ? Code.Of->Name
                                                     : Code.Of->QualifiedName};
  Checked Verdicts;
  Extract Part;
  if (T.For == Purpose::Probe) {
    Verdicts.Findings = checkProbe(Run.Out, Make, Code.UsesAlignof);
  } else if (T.For == Purpose::Summary) {
    Verdicts = checkCallee(Run.Out, Make);
    Part = summarize(Steps, [&](const Event &E) {
      return !Verdicts.Unsettled.contains(&E);
    });
    if (Part.IsAbridged)
      View.noteOpen(T.Of);
  } else if (T.WantsContract) {
    Done.Requires = contractOf(Run.Out, Make);
  } else {
    if (Dump) {
      *Dump << "root " << Code.Of->Name << '\n';
      for (const Event &E : Run.Out.Events)
        *Dump << "  " << E << '\n';
    }
    Done.IsUnchecked = !T.KnowsFields &&
                       Run.Out.Events.size() > MaxEventsCheckedTwice &&
                       Fields->mayBeKnown(Owner.Unit, View.Asked.getArrayRef());
    if (!Done.IsUnchecked)
      Verdicts = checkRoot(Run.Out, Make);
    // Each side of a function speaks for itself, as in a compiler.
    if (Code.Of->Runs == Side::Either && !Owner.Listing.HasHostCode)
      for (Finding &F : Verdicts.Findings)
        F.Cause = F.Cause ? ir::hashOf(F.Cause, uint64_t(Side::Device)) : 0;
    for (const Event &E : Run.Out.Events)
      if (E.Is >= Event::Register && !T.KnowsFields)
        Part.Stores.push_back(&E);
    SetVector<Hash> Slots;
    for (auto [Target, Slot] : Steps.Left.Dispatches)
      if (Slot)
        Slots.insert(Slot);
    Done.OpenSlots.assign(Slots.begin(), Slots.end());
  }

  Done.Reached = Part.IsAbridged && Run.Out.Reached == Limit::None
                     ? Limit::SummarySize
                     : Run.Out.Reached;
  if (T.For != Purpose::Probe) {
    Done.Stores = factsOf(Part.Stores, Make, View);
    Done.Entered.assign(View.Entered.begin(), View.Entered.end());
    Done.Asked.assign(View.Asked.begin(), View.Asked.end());
    for (CallGraph::NodeId N : View.Opened) {
      const CallGraph::Module &Holder = Graph.Modules[Graph.Nodes[N].Module];
      Done.Opened.push_back({Holder.Listing.Module, int(N - Holder.First)});
    }
  }
  if (T.KnowsFields)
    Done.Answers = Fields->digest(Owner.Unit, Done.Asked);
  std::string Findings = ir::Writer::write(Verdicts.Findings);
  std::string Obligations = ir::Writer::write(Verdicts.Obligations);
  Done.Summary = Part.Bytes;
  Done.Findings = Findings;
  Done.Descriptions = std::move(Verdicts.Answers);
  Done.Obligations = Obligations;
  return ir::Writer::write(Done, /*WithLayouts=*/false);
}

} // namespace cuplumb::analysis
