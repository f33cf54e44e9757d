// The analysis of one function for one purpose. Its record depends on nothing
// but its key and, where it asked about fields, the answers.

#ifndef CUPLUMB_LIB_LINK_TASKS_H
#define CUPLUMB_LIB_LINK_TASKS_H

#include "CallGraph.h"
#include "cuplumb/Summary/FieldFacts.h"
#include "cuplumb/Summary/Summary.h"
#include <map>

namespace cuplumb::analysis {

struct Task {
  CallGraph::NodeId Of;
  Purpose For;
  /// A root's second turn, when the fields are summarised.
  bool KnowsFields = false;
  /// A root whose contract is wanted instead of its findings.
  bool WantsContract = false;
};

/// A function, in a form that stays valid while its module does.
struct FunctionRef {
  Hash Module = 0;
  int Index = 0;

  void fields(auto &Archive) { Archive(Module, Index); }
};

struct Record {
  llvm::StringRef Summary;
  std::vector<FieldFacts> Stores;
  /// The functions that it ran, by Id; those that may run with any arguments;
  /// the virtual methods that it called on objects of unknown class.
  std::vector<Hash> Entered;
  std::vector<FunctionRef> Opened;
  std::vector<Hash> OpenSlots;
  /// The fields that it asked about, and a hash of the answers.
  std::vector<Hash> Asked;
  Hash Answers = 0;
  /// A root's first turn that left the checks to its second.
  bool IsUnchecked = false;

  /// Stored vectors of Finding and of Obligation, which few runs need of all.
  llvm::StringRef Findings, Obligations;
  std::vector<Finding> Descriptions;
  std::optional<Contract> Requires;
  Limit Reached = Limit::None;
  const Site *At = nullptr;
  llvm::StringRef Name;

  void fields(auto &Archive) {
    Archive(Summary, Stores, Entered, Opened, OpenSlots, Asked, Answers,
            IsUnchecked, Findings, Obligations, Descriptions, Requires, Reached,
            At, Name);
  }
};

/// What all stores in the project say of each field.
class FieldTable {
public:
  FieldTable(const CallGraph &Graph, LinkServices &Services);

  /// Without a unit, the stores of a header's function, which any program has.
  void add(std::optional<unsigned> Unit, llvm::ArrayRef<FieldFacts> Stores);
  /// For code of \p Unit; null if nothing is known.
  const FieldSummary *find(unsigned Unit, Hash Key) {
    return answer(Unit, Key).Known.get();
  }
  /// Whether the stores, once they are gathered, may say something of any.
  bool mayBeKnown(unsigned Unit, llvm::ArrayRef<Hash> Keys) {
    return any_of(
        Keys, [&](Hash Key) { return closureOf(Unit, Key) != Closure::Open; });
  }
  /// 0 if nothing is known of any of them.
  Hash digest(unsigned Unit, llvm::ArrayRef<Hash> Keys);

private:
  enum class Closure { Open, ButForFriends, Closed };
  struct Answer {
    std::unique_ptr<FieldSummary> Known;
    Hash Digest = 0;
  };
  /// Whether all the code that can store to it is in view.
  Closure closureOf(unsigned Unit, Hash Key);
  const Answer &answer(unsigned Unit, Hash Key);

  const CallGraph &Graph;
  LinkServices &Services;
  llvm::DenseMap<Hash, const ir::IndexedField *> Declared;
  llvm::DenseMap<Hash,
                 llvm::SmallVector<
                     std::pair<std::optional<unsigned>, const FieldFacts *>, 1>>
      Stores;
  llvm::DenseMap<std::pair<Hash, Hash>, Answer> Answers;
};

class TaskRunner {
public:
  explicit TaskRunner(CallGraph &Graph) : Graph(Graph) {}

  /// The bytes of a Record.
  std::string run(const Task &T);
  /// Null if there is none yet.
  const Summary *summaryOf(CallGraph::NodeId N);

  CallGraph &Graph;
  /// The stored summaries, which callers need before they run.
  llvm::DenseMap<CallGraph::NodeId, llvm::StringRef> Summaries;
  FieldTable *Fields = nullptr;
  /// Gets the events of each root.
  llvm::raw_ostream *Dump = nullptr;

private:
  /// The summaries that recent tasks have read, and their stored size.
  ir::Arena Storage;
  std::map<CallGraph::NodeId, Summary> Loaded;
  size_t LoadedBytes = 0;
};

} // namespace cuplumb::analysis

#endif
