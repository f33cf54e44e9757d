#include "cuplumb/Driver/Jobs/JobPool.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <climits>
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuplumb {

static constexpr rlim_t StackBytes = 64 << 20;

static constexpr int OutOfMemoryStatus = 3;

/// Half of the machine's, so that one runaway job takes nothing else with it.
static rlim_t memoryLimit() {
  return rlim_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
}

static void setLimit(int Resource, rlim_t Wanted) {
  rlimit Limit;
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Wanted, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

void growHeapInHugePages() {
  constexpr size_t Reserve = 1 << 30, Step = 16 << 20;
  auto *Begin = static_cast<char *>(sbrk(0));
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_MMAP_THRESHOLD, 2 * Step);
  mallopt(M_TOP_PAD, Reserve);
  // More than the heap has to spare.
  void *volatile Block = malloc(Step + Step / 2);
  free(Block);
  mallopt(M_TOP_PAD, Step);
  madvise(Begin, static_cast<char *>(sbrk(0)) - Begin, MADV_HUGEPAGE);
}

[[noreturn]] static void runChild(JobPool::Job &J, int Output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The parent reports a crash in one line, with no stack trace or core file.
  sys::unregisterHandlers();
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_STACK, StackBytes);
  // ASan's shadow memory counts as data, and is far above any limit.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    setLimit(RLIMIT_DATA, memoryLimit());
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  // A parse only grows, so ask the kernel for memory in large steps.
  mallopt(M_TOP_PAD, 16 << 20);
  std::signal(SIGALRM, SIG_DFL);
  alarm(J.Timeout);
  raw_fd_ostream(Output, /*shouldClose=*/false) << J.Work();
  _exit(0);
}

void JobPool::start(Job J) {
  int Output = memfd_create("cuplumb-job", 0);
  pid_t Process = Output < 0 ? -1 : fork();
  if (Process == 0)
    runChild(J, Output);
  if (Process < 0) {
    std::string Cause = "its job could not be started: " + sys::StrError();
    close(Output);
    return J.Done({JobOutcome::Died, Cause});
  }
  Running.emplace(
      Process, Child{std::move(J), Output, std::chrono::steady_clock::now()});
}

static std::string describeDeath(int Status) {
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
    return "its job ran out of memory";
  if (!WIFSIGNALED(Status))
    return "its job failed with status " + std::to_string(WEXITSTATUS(Status));
  if (WTERMSIG(Status) == SIGKILL)
    return "its job was killed, perhaps for want of memory";
  return std::string("its job crashed (") + strsignal(WTERMSIG(Status)) + ")";
}

void JobPool::finishOne() {
  int Status = 0;
  rusage Usage;
  auto Ended =
      Running.extract(sys::RetryAfterSignal(-1, wait4, -1, &Status, 0, &Usage));
  if (!Ended)
    return;
  Child &C = Ended.mapped();
  JobOutcome Outcome;
  Outcome.Seconds = secondsSince(C.Start);
  Outcome.PeakBytes = static_cast<uint64_t>(Usage.ru_maxrss) << 10;
  auto Output = MemoryBuffer::getOpenFile(C.Output, "job", -1);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM) {
    Outcome.End = JobOutcome::TimedOut;
    Outcome.Text = "it reached the time limit of " +
                   std::to_string(C.Task.Timeout) + " s (see --timeout)";
  } else if (Status != 0 || !Output) {
    Outcome.End = JobOutcome::Died;
    Outcome.Text = describeDeath(Status);
  } else {
    Outcome.Text = (*Output)->getBuffer();
  }
  close(C.Output);
  C.Task.Done(std::move(Outcome));
}

void JobPool::run() {
  // If the signal were ignored, as a caller may leave it, no child could be
  // waited for.
  std::signal(SIGCHLD, SIG_DFL);
  while (!Waiting.empty() || !Running.empty()) {
    if (Waiting.empty() || Running.size() >= Width) {
      finishOne();
      continue;
    }
    start(std::move(Waiting.extract(Waiting.begin()).mapped()));
  }
}

} // namespace cuplumb
