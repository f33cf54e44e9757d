#include "cuplumb/Serve/Lane.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuplumb::serve {
namespace {

/// A standard stream of a job. Unsaved text does not belong in /tmp.
class MemoryFile {
public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(Descriptor); }

  std::string contents() const {
    auto Buffer = MemoryBuffer::getFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

  const int Descriptor = memfd_create("cuplumb-serve", MFD_CLOEXEC);
  const std::string Path = "/proc/self/fd/" + std::to_string(Descriptor);
};

} // namespace

Lane::Lane(std::mutex &Lock, unique_function<std::optional<Job>()> Next)
    : Lock(Lock), Next(std::move(Next)), Thread([this] { work(); }) {}

Lane::~Lane() {
  {
    std::lock_guard Held(Lock);
    IsClosing = true;
    stopJob();
    wake();
  }
  Thread.join();
}

void Lane::stopJob() {
  // Its own jobs end with it.
  if (Process)
    kill(Process, SIGKILL);
}

Expected<Answer> Lane::run(const Job &J, std::unique_lock<std::mutex> &Held) {
  constexpr int Niceness = 15;
  MemoryFile Input, Output, Messages;
  raw_fd_ostream(Input.Descriptor, /*shouldClose=*/false)
      << ir::Writer::write(J.Input);
  std::string Failure;
  sys::ProcessInfo Started = sys::ExecuteNoWait(
      J.Command.front(), to_vector_of<StringRef>(J.Command), std::nullopt,
      {Input.Path, Output.Path, Messages.Path}, /*MemoryLimit=*/0, &Failure);
  if (!Started.Pid)
    return createStringError(Failure);
  if (J.Yields)
    setpriority(PRIO_PROCESS, Started.Pid, Niceness);

  // Its number must stay taken for as long as stopJob() may use it.
  Process = Started.Pid;
  Held.unlock();
  siginfo_t Ended;
  sys::RetryAfterSignal(-1, waitid, P_PID, Started.Pid, &Ended,
                        WEXITED | WNOWAIT);
  Held.lock();
  Process = 0;
  if (sys::Wait(Started, std::nullopt, &Failure).ReturnCode != 0) {
    std::string Said = Messages.contents();
    StringRef Error = StringRef(Said).split("cuplumb: error: ").second.trim();
    return createStringError(Error.empty() ? "the check crashed: " + Failure
                                           : Error.str());
  }
  ir::Arena Unused;
  return ir::Reader(Output.contents(), Unused).read<Answer>();
}

void Lane::work() {
  std::unique_lock Held(Lock);
  while (!IsClosing) {
    std::optional<Job> J = Next();
    if (!J) {
      Changed.wait(Held);
      continue;
    }
    Expected<Answer> Result = run(*J, Held);
    if (IsClosing)
      return consumeError(Result.takeError());
    J->Done(std::move(Result));
  }
}

} // namespace cuplumb::serve
