#include "Scheduler.h"

using namespace llvm;

namespace cuplumb::analysis {

/// So that one slow batch does not leave the other processors idle for long.
constexpr unsigned BatchesForAProcessor = 4;

Scheduler::Scheduler(TaskRunner &Runner, LinkServices &Services, Hash View,
                     ir::Arena &Storage)
    : Failures(Runner.Graph.Units.size()), Runner(Runner), Graph(Runner.Graph),
      Services(Services), Storage(Storage), ByUnit(Graph.Units.size()) {
  for (const CallGraph::Module &Each : Graph.Modules)
    Names[Each.Unit] ^= ir::hashOf(View, Each.Listing.Module);
  for (auto [Unit, Name] : Names)
    if (std::optional<std::string> Bytes = Services.read(Name))
      for (auto [Key, Held] :
           ir::Reader(Buffers.emplace_back(std::move(*Bytes)), Storage)
               .read<std::vector<Stored>>())
        Cached[Key] = Held;
}

Hash Scheduler::keyOf(const Task &T) const {
  return ir::hashOf(Graph.Nodes[T.Of].Key, uint64_t(T.For), T.KnowsFields,
                    T.WantsContract);
}

const Record *Scheduler::recordOf(const Task &T) const {
  auto Found = Records.find(keyOf(T));
  return Found == Records.end() ? nullptr : &Found->second;
}

void Scheduler::accept(const Task &T, StringRef Bytes, Record Decoded) {
  if (T.For == Purpose::Summary)
    Runner.Summaries[T.Of] = Decoded.Summary;
  Records[keyOf(T)] = std::move(Decoded);
  ByUnit[Graph.unitOf(T.Of)].first.push_back({keyOf(T), Bytes});
}

bool Scheduler::reuse(const Task &T) {
  StringRef Bytes = Cached.lookup(keyOf(T));
  if (Bytes.empty())
    return false;
  auto Decoded = ir::Reader(Bytes, Storage).read<Record>();
  if (T.KnowsFields &&
      Decoded.Answers !=
          Runner.Fields->digest(Graph.unitOf(T.Of), Decoded.Asked))
    return false;
  accept(T, Bytes, std::move(Decoded));
  ++Reused;
  return true;
}

LinkServices::Job Scheduler::jobFor(ArrayRef<Task> Batch,
                                    std::vector<ArrayRef<Task>> &Failed) {
  auto Work = [this, Batch] {
    std::vector<StringRef> All;
    for (const Task &T : Batch) {
      All.push_back(Buffers.emplace_back(Runner.run(T)));
      if (T.For == Purpose::Summary)
        Runner.Summaries[T.Of] =
            ir::Reader(All.back(), Storage).read<Record>().Summary;
    }
    return ir::Writer::write(All);
  };
  auto Done = [this, Batch, &Failed](std::optional<std::string> Output,
                                     StringRef Failure) {
    if (!Output && Batch.size() > 1)
      return Failed.push_back(Batch);
    if (!Output) {
      unsigned Unit = Graph.unitOf(Batch[0].Of);
      Failures[Unit] = ("in '" + Graph.bodyOf(Batch[0].Of).Of->QualifiedName +
                        "', " + Failure)
                           .str();
      HasFailed = true;
      return;
    }
    auto All = ir::Reader(Buffers.emplace_back(std::move(*Output)), Storage)
                   .read<std::vector<StringRef>>();
    for (auto [T, Bytes] : zip_equal(Batch, All)) {
      accept(T, Bytes, ir::Reader(Bytes, Storage).read<Record>());
      ByUnit[Graph.unitOf(T.Of)].second = true;
    }
  };
  DenseSet<unsigned> Units;
  for (const Task &T : Batch)
    Units.insert(Graph.unitOf(T.Of));
  return {Work, Done, Units.size()};
}

/// Halves a batch that failed, until only the function at fault is lost.
void Scheduler::retry(ArrayRef<Task> Batch) {
  for (ArrayRef<Task> Half : {Batch.take_front(Batch.size() / 2),
                              Batch.drop_front(Batch.size() / 2)}) {
    std::vector<ArrayRef<Task>> Failed;
    Services.run({jobFor(Half, Failed)});
    if (!Failed.empty())
      retry(Half);
  }
}

void Scheduler::run(ArrayRef<Task> Tasks, bool InOrder) {
  std::vector<Task> Stale;
  for (const Task &T : Tasks)
    if (!recordOf(T) && !reuse(T))
      Stale.push_back(T);
  if (!InOrder)
    sort(Stale, [&](const Task &A, const Task &B) {
      return std::tuple(Graph.unitOf(A.Of), Graph.Nodes[A.Of].Position, A.For) <
             std::tuple(Graph.unitOf(B.Of), Graph.Nodes[B.Of].Position, B.For);
    });
  auto CostOf = [&](const Task &T) { return uint64_t(Graph.Nodes[T.Of].Cost); };
  uint64_t Total = 0;
  for (const Task &T : Stale)
    Total += CostOf(T);
  uint64_t Share =
      InOrder ? Total : Total / (BatchesForAProcessor * Services.width());

  std::vector<LinkServices::Job> Jobs;
  std::vector<ArrayRef<Task>> Failed;
  for (ArrayRef<Task> Rest = Stale; !Rest.empty();) {
    size_t Count = 0;
    for (uint64_t Cost = 0; Count < Rest.size(); Cost += CostOf(Rest[Count++]))
      if (Cost > Share &&
          Graph.unitOf(Rest[Count].Of) != Graph.unitOf(Rest[Count - 1].Of))
        break;
    Jobs.push_back(jobFor(Rest.take_front(Count), Failed));
    Rest = Rest.drop_front(Count);
  }
  Services.run(Jobs);
  for (ArrayRef<Task> Batch : Failed)
    retry(Batch);
}

void Scheduler::save() {
  // The callers of a function that failed have records that their keys belie.
  if (HasFailed)
    return;
  for (auto [Unit, Name] : Names)
    if (auto &[All, IsNew] = ByUnit[Unit]; IsNew)
      Services.write(Name, ir::Writer::write(All));
}

} // namespace cuplumb::analysis
