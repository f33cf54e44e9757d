// Gets the records of tasks: from the cache, or else from jobs.

#ifndef CUPLUMB_LIB_LINK_SCHEDULER_H
#define CUPLUMB_LIB_LINK_SCHEDULER_H

#include "Tasks.h"
#include "llvm/ADT/MapVector.h"
#include <deque>
#include <unordered_map>

namespace cuplumb::analysis {

class Scheduler {
public:
  Scheduler(TaskRunner &Runner, LinkServices &Services, Hash View,
            ir::Arena &Storage);

  /// The tasks of one unit run callees first. With \p InOrder, all run as
  /// given.
  void run(llvm::ArrayRef<Task> Tasks, bool InOrder = false);
  /// Null if the task was not run, or its job failed.
  const Record *recordOf(const Task &T) const;
  /// Stores the records of each unit for which any task had to run.
  void save();

  /// For each unit, how a job for one of its functions failed.
  std::vector<std::string> Failures;
  size_t Reused = 0;

private:
  struct Stored {
    Hash Key = 0;
    llvm::StringRef Bytes;

    void fields(auto &Archive) { Archive(Key, Bytes); }
  };

  Hash keyOf(const Task &T) const;

  bool reuse(const Task &T);
  void accept(const Task &T, llvm::StringRef Bytes, Record Decoded);
  LinkServices::Job jobFor(llvm::ArrayRef<Task> Batch,
                           std::vector<llvm::ArrayRef<Task>> &Failed);
  void retry(llvm::ArrayRef<Task> Batch);

  TaskRunner &Runner;
  CallGraph &Graph;
  LinkServices &Services;
  /// The key of each unit's entry in the cache.
  llvm::MapVector<unsigned, Hash> Names;
  bool HasFailed = false;
  ir::Arena &Storage;
  std::deque<std::string> Buffers;
  llvm::DenseMap<Hash, llvm::StringRef> Cached;
  std::unordered_map<Hash, Record> Records;
  /// For each unit, its records, and whether any is new.
  std::vector<std::pair<std::vector<Stored>, bool>> ByUnit;
};

} // namespace cuplumb::analysis

#endif
