// Creates the journal, and fills its header and its heap.

#include "Recorder.h"
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <initializer_list>
#include <link.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cuplumb::recorder {

static pthread_mutex_t Mutex = PTHREAD_MUTEX_INITIALIZER;
static std::atomic<File *> Current;
static char Path[PATH_MAX + sizeof(Extension)];
static std::atomic<bool> HasTried;
static std::atomic<uint64_t> Epoch;

/// The contents of the heap, by their hashes. It is kept half empty.
static constexpr size_t IndexSlots = 1 << 18;
static Ref Index[IndexSlots];
static size_t Interned;

Lock::Lock() { pthread_mutex_lock(&Mutex); }
Lock::~Lock() { pthread_mutex_unlock(&Mutex); }

uint64_t epoch() { return Epoch.load(std::memory_order_relaxed); }
void endEpoch() { ++Epoch; }

uint64_t tick(File &Journal) { return ++std::atomic_ref(Journal.Head.Clock); }

Ref intern(File &Journal, const void *Data, size_t Size) {
  size_t Slot = mixBytes(0, Data, Size) % IndexSlots;
  for (; Index[Slot]; Slot = (Slot + 1) % IndexSlots) {
    const auto *Stored = reinterpret_cast<Ref *>(Journal.Heap + Index[Slot]);
    if (*Stored == Size && std::memcmp(Stored + 1, Data, Size) == 0)
      return Index[Slot];
  }
  Ref At = Journal.Head.HeapUsed;
  size_t End = At + (Size + 2 * sizeof(Ref) - 1) / sizeof(Ref) * sizeof(Ref);
  if (End > sizeof(Journal.Heap) || Interned == IndexSlots / 2)
    return 0;
  auto *Stored = reinterpret_cast<Ref *>(Journal.Heap + At);
  *Stored = Size;
  std::memcpy(Stored + 1, Data, Size);
  Journal.Head.HeapUsed = End;
  ++Interned;
  return Index[Slot] = At;
}

Ref intern(File &Journal, const char *Text) {
  return Text ? intern(Journal, Text, std::strlen(Text)) : 0;
}

Stack currentStack(File &Journal, Word Hint) {
  Ref Python = pythonStack(Journal);
  return {nativeStack(Journal, Hint, Python != 0), Python};
}

/// The child of a fork gets a journal of its own if it comes to need one.
static void forgetJournal() {
  Mutex = PTHREAD_MUTEX_INITIALIZER;
  HasTried = false;
  if (File *Journal = Current.exchange(nullptr)) {
    munmap(Journal, sizeof(File));
    std::memset(Index, 0, sizeof(Index));
    Interned = 0;
    forgetAllocations();
    endEpoch();
  }
}

__attribute__((constructor)) static void watchForks() {
  pthread_atfork(nullptr, nullptr, forgetJournal);
}

static void fillHeader(File &Journal) {
  Header &Head = Journal.Head;
  std::memcpy(Head.Magic, Magic, sizeof(Magic));
  Head.HeapUsed = sizeof(Ref);
  Head.Process = getpid();
  for (const char *Variable : RankVariables)
    if (!Head.Rank)
      Head.Rank = intern(Journal, std::getenv(Variable));
  char Directory[PATH_MAX];
  Head.Directory = intern(Journal, getcwd(Directory, sizeof(Directory)));
  Head.CoreSwitch = intern(Journal, std::getenv(CoreSwitchVariable));
  Head.CoreFile = intern(Journal, std::getenv(CoreFileVariable));
}

static File *createJournal(const char *Folder) {
  char Draft[PATH_MAX];
  std::snprintf(Draft, sizeof(Draft), "%s/%d-XXXXXX", Folder, getpid());
  int Descriptor = mkostemp(Draft, O_CLOEXEC);
  if (Descriptor < 0)
    return nullptr;
  // With its blocks reserved, a full disk cannot make a store fault.
  int Failure = posix_fallocate(Descriptor, 0, sizeof(File));
  void *Mapped = MAP_FAILED;
  if (!Failure && flock(Descriptor, LOCK_EX) == 0)
    Mapped = mmap(nullptr, sizeof(File), PROT_READ | PROT_WRITE, MAP_SHARED,
                  Descriptor, 0);
  if (Mapped == MAP_FAILED)
    dprintf(STDERR_FILENO,
            "cuplumb: warning: launches are not recorded: %s: %s\n", Draft,
            std::strerror(Failure ? Failure : errno));
  // The mapping holds the lock from here on.
  close(Descriptor);
  if (Mapped == MAP_FAILED)
    return nullptr;
  fillHeader(*static_cast<File *>(Mapped));
  std::snprintf(Path, sizeof(Path), "%s%s", Draft, Extension);
  std::rename(Draft, Path);
  return static_cast<File *>(Mapped);
}

File *currentJournal() { return Current.load(std::memory_order_acquire); }

File *openJournal() {
  if (HasTried)
    return currentJournal();
  findPython();
  // This runs ahead of the runtime's own handler, which was registered earlier.
  if (static std::atomic_flag IsRegistered; !IsRegistered.test_and_set())
    std::atexit(awaitLateFault);
  Lock Held;
  if (const char *Folder = std::getenv(FolderVariable); Folder && !HasTried)
    Current = createJournal(Folder);
  HasTried = true;
  return Current;
}

static int findProfiler(dl_phdr_info *Library, size_t, void *Found) {
  for (const char *Part : {"/libcupti", "Injection", "/libsanitizer-"})
    if (std::strstr(Library->dlpi_name, Part))
      *static_cast<const char **>(Found) = Library->dlpi_name;
  return 0;
}

void noteFault(Status Result) {
  constexpr Status IllegalAddress = 700, Assert = 710, StackError = 714,
                   LaunchFailed = 719;
  if (Result != IllegalAddress && Result != Assert && Result != DriverAborted &&
      (Result < StackError || Result > LaunchFailed))
    return;
  File *Journal = openJournal();
  if (!Journal)
    return;
  const char *Profiler = nullptr;
  dl_iterate_phdr(findProfiler, static_cast<void *>(&Profiler));
  if (Lock Held; !Journal->Head.Status) {
    if (Result != DriverAborted) {
      Journal->Head.Noticed = currentStack(*Journal, 0);
      Journal->Head.Profiler = intern(*Journal, Profiler);
    }
    Journal->Head.Status = Result;
  }
  // The end of one process may be that of a whole job, and of its reporters.
  // The journal is removed once its report is out.
  static std::atomic<int> Patience = 1000;
  while (Patience > 0 && access(Path, F_OK) == 0) {
    --Patience;
    usleep(10'000);
  }
}

} // namespace cuplumb::recorder
