#include "cuplumb/Run/Supervisor.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuplumb::fault {

/// All but those of job control, which stop and continue both processes.
static sigset_t passedSignals() {
  sigset_t Signals;
  sigfillset(&Signals);
  for (int Signal : {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT})
    sigdelset(&Signals, Signal);
  return Signals;
}

static bool shouldPassOn(const siginfo_t &Signal, pid_t Child) {
  int Number = Signal.si_signo;
  if (Number == SIGCHLD)
    return false;
  if (Signal.si_code != SI_KERNEL)
    return Signal.si_pid != Child &&
           (Number != SIGPIPE || Signal.si_pid != getpid());
  // The terminal signals the whole group, but tells only a session's leader
  // that it has hung up.
  if (Number == SIGHUP)
    return getsid(0) == getpid();
  return Number != SIGINT && Number != SIGQUIT && Number != SIGWINCH;
}

Expected<int> supervise(ArrayRef<const char *> Command,
                        const std::map<std::string, std::string> &Variables,
                        function_ref<void()> Poll) {
  auto CannotRun = [&](int Failure) {
    return createStringError(Twine("cannot run '") + Command.front() +
                             "': " + std::strerror(Failure));
  };
  // The child sends errno this way if it cannot start the program.
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return CannotRun(errno);
  sigset_t Signals = passedSignals(), Inherited;
  sigprocmask(SIG_BLOCK, &Signals, &Inherited);
  // If it were ignored, the status would be lost.
  auto *OnChild = std::signal(SIGCHLD, SIG_DFL);

  pid_t Child = fork();
  int Failure = errno;
  if (Child == 0) {
    // SIGKILL cannot be passed on.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGCHLD, OnChild);
    sigprocmask(SIG_SETMASK, &Inherited, nullptr);
    for (const auto &[Name, Value] : Variables)
      setenv(Name.c_str(), Value.c_str(), /*replace=*/true);
    std::vector<const char *> Words = Command;
    Words.push_back(nullptr);
    execvp(Words.front(), const_cast<char **>(Words.data()));
    Failure = errno;
    _exit(write(Pipe[1], &Failure, sizeof(Failure)) < 0);
  }
  close(Pipe[1]);
  bool HasFailed = Child < 0 || read(Pipe[0], &Failure, sizeof(Failure)) > 0;
  close(Pipe[0]);
  if (HasFailed)
    return CannotRun(Failure);

  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    constexpr timespec Interval = {0, 100'000'000};
    siginfo_t Signal;
    if (sigtimedwait(&Signals, &Signal, &Interval) < 0)
      Poll();
    else if (shouldPassOn(Signal, Child))
      kill(Child, Signal.si_signo);
  }
  return Status;
}

int endLike(int Status) {
  if (!WIFSIGNALED(Status))
    return WEXITSTATUS(Status);
  // A core file of this process would replace the program's.
  prctl(PR_SET_DUMPABLE, 0);
  int Signal = WTERMSIG(Status);
  sigset_t Only;
  sigemptyset(&Only);
  sigaddset(&Only, Signal);
  std::signal(Signal, SIG_DFL);
  sigprocmask(SIG_UNBLOCK, &Only, nullptr);
  raise(Signal);
  // The first process of a container cannot kill itself.
  return 128 + Signal;
}

} // namespace cuplumb::fault
