// A thread that runs one `cuplumb check` after another. Each is a process, so
// it can be stopped at any moment, and its crash is only a failed answer.

#ifndef CUPLUMB_SERVE_LANE_H
#define CUPLUMB_SERVE_LANE_H

#include "cuplumb/Serve/Messages.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/Error.h"
#include <condition_variable>
#include <mutex>
#include <thread>

namespace cuplumb::serve {

struct Job {
  /// The program and its arguments.
  std::vector<std::string> Command;
  Request Input;
  /// A job that yields gets only the processors that others leave.
  bool Yields = false;
  /// Also called, with an error, if the job was stopped.
  llvm::unique_function<void(llvm::Expected<Answer>)> Done;
};

/// \p Lock is held in the calls that a lane makes, and must be held in those of
/// its methods, but not when it is destroyed.
class Lane {
public:
  Lane(std::mutex &Lock, llvm::unique_function<std::optional<Job>()> Next);
  ~Lane();

  /// Makes it ask for the next job, if it has none.
  void wake() { Changed.notify_one(); }
  void stopJob();

private:
  void work();
  llvm::Expected<Answer> run(const Job &J, std::unique_lock<std::mutex> &Held);

  std::mutex &Lock;
  llvm::unique_function<std::optional<Job>()> Next;
  std::condition_variable Changed;
  int Process = 0;
  bool IsClosing = false;
  std::thread Thread;
};

} // namespace cuplumb::serve

#endif
