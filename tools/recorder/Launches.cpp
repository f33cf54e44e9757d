// Notes launches, the nodes of graphs, and the waits that show them finished.

#include "Recorder.h"
#include <atomic>
#include <pthread.h>
#include <unistd.h>

namespace cuplumb::recorder {

namespace {
/// CUDA_KERNEL_NODE_PARAMS, which is also all that a launch says. The first
/// version ends before Kernel.
struct Request {
  Word Function;
  Shape Dimensions;
  uint32_t SharedBytes;
  void **Arguments;
  Word *Extra;
  Word Kernel;
};

/// CUlaunchConfig.
struct Configuration {
  Shape Dimensions;
  uint32_t SharedBytes;
  Word Stream;
};

/// CUgraphNodeParams.
struct AnyNode {
  enum : uint32_t { KernelNode } Type;
  uint32_t Reserved[3];
  Request Kernel;
};

/// A function of the driver that this library calls for itself.
struct Query {
  template <typename... Types> Status operator()(Types... Arguments) {
    if (!IsKnown.load(std::memory_order_acquire)) {
      Address = findInDriver(Name);
      IsKnown = true;
    }
    auto *Function = reinterpret_cast<Status (*)(Types...)>(Address.load());
    return Function ? Function(Arguments...) : None;
  }

  const char *Name;
  std::atomic<void *> Address;
  std::atomic<bool> IsKnown;
};

struct KnownKernel {
  Word Key;
  Ref Name, Parameters;
};
} // namespace

static Query GetContext = {"cuCtxGetCurrent"},
             GetCapture = {"cuStreamGetCaptureInfo_v2"},
             FunctionName = {"cuFuncGetName"}, KernelName = {"cuKernelGetName"},
             FunctionParameter = {"cuFuncGetParamInfo"},
             KernelParameter = {"cuKernelGetParamInfo"},
             QueryStream = {"cuStreamQuery"},
             SynchronizeStream = {"cuStreamSynchronize"};

static constexpr Word LegacyStream = 1, PerThreadStream = 2;
static constexpr size_t KernelSlots = 1 << 12, MostParameters = 1024;
/// Driver 580 took up to 80 milliseconds.
static constexpr unsigned LateFaultMicroseconds = 200'000;
static KnownKernel Kernels[KernelSlots];

/// A handle is a CUfunction or a CUkernel, and only the driver knows which.
__attribute__((noinline)) static KnownKernel askDriver(File &Journal,
                                                       Word Handle) {
  constexpr Status InvalidValue = 1;
  const char *Name = nullptr;
  bool IsFunction = FunctionName(&Name, Handle) == Success;
  if (!IsFunction && KernelName(&Name, Handle) != Success)
    return {};
  Query &Ask = IsFunction ? FunctionParameter : KernelParameter;
  Parameter Parameters[MostParameters];
  size_t Count = 0, Offset = 0, Size = 0;
  Status Last = Success;
  while ((Last = Ask(Handle, Count, &Offset, &Size)) == Success &&
         Count < MostParameters)
    Parameters[Count++] = {static_cast<uint32_t>(Offset),
                           static_cast<uint32_t>(Size)};
  Lock Held;
  return {0, intern(Journal, Name),
          Last == InvalidValue
              ? intern(Journal, Parameters, Count * sizeof(Parameter))
              : 0};
}

static KnownKernel kernelOf(File &Journal, Word Handle) {
  Word Key = mix(mix(0, epoch()), Handle);
  KnownKernel &Slot = Kernels[Key % KernelSlots];
  if (Lock Held; Slot.Key == Key)
    return Slot;
  KnownKernel Found = askDriver(Journal, Handle);
  Found.Key = Key;
  Lock Held;
  return Slot = Found;
}

static void describe(File &Journal, Word Handle, const Request &R, Event &E) {
  KnownKernel Kernel = kernelOf(Journal, Handle);
  E.Dimensions = R.Dimensions;
  E.Name = Kernel.Name;
  E.Parameters = Kernel.Parameters;
  if (!E.Parameters)
    return;

  // The arguments may come packed into one buffer.
  constexpr Word BufferPointer = 1, BufferSize = 2;
  const char *Buffer = nullptr;
  size_t Packed = 0;
  for (const Word *Pair = R.Extra; Pair && *Pair; Pair += 2) {
    if (Pair[0] == BufferPointer)
      Buffer = as<const char>(Pair[1]);
    else if (Pair[0] == BufferSize && Pair[1])
      Packed = *as<size_t>(Pair[1]);
  }
  const auto *Size = reinterpret_cast<Ref *>(Journal.Heap + E.Parameters);
  const auto *Parameters = reinterpret_cast<const Parameter *>(Size + 1);
  for (size_t I = 0; I < *Size / sizeof(Parameter); ++I) {
    auto [Offset, Bytes] = Parameters[I];
    if (R.Arguments && R.Arguments[I])
      E.ArgumentHash = mixBytes(E.ArgumentHash, R.Arguments[I], Bytes);
    else if (Buffer && Offset + Bytes <= Packed)
      E.ArgumentHash = mixBytes(E.ArgumentHash, Buffer + Offset, Bytes);
  }
}

template <size_t Capacity>
static Event &append(Ring<Capacity> &Events, const Event &E) {
  // The next slot has long left the cache.
  const Event &Next = Events.Slots[(Events.Count + 1) % Capacity];
  __builtin_prefetch(&Next.ArgumentHash, /*rw=*/1);
  __builtin_prefetch(&Next.Is, /*rw=*/1);
  return Events.Slots[Events.Count++ % Capacity] = E;
}

/// The event is stored first, as a blocking launch that faults never returns.
static Status record(File &Journal, const Call &C, Event E, Word Hint) {
  std::atomic_ref Launched(Journal.Head.Launched);
  Event *Stored = nullptr;
  {
    Lock Held;
    E.From = currentStack(Journal, Hint);
    E.Began = tick(Journal);
    E.Earlier = Launched.load(std::memory_order_relaxed);
    Stored = E.Is == Event::Launch || E.Is == Event::Replay
                 ? &append(Journal.Launches, E)
                 : &append(Journal.Graphs, E);
  }
  Status Result = C.forward();
  if (Result != Success)
    Stored->Is = Event::None;
  else if (E.Is == Event::Launch)
    ++Launched;
  Stored->Returned = tick(Journal);
  return Result;
}

static Word explicitStream(const Call &C, Word Stream) {
  return Stream ? Stream : C.PerThread ? PerThreadStream : LegacyStream;
}

static Event eventOn(Event::Kind Is, Word Stream) {
  Event E = {.Stream = Stream == PerThreadStream ? pthread_self() : Stream,
             .Is = Is};
  GetContext(&E.Context);
  return E;
}

static Status launch(const Call &C, const Request &R, Word Stream) {
  File *Journal = openJournal();
  if (!Journal)
    return C.forward();
  Stream = explicitStream(C, Stream);
  Event E = eventOn(Event::Launch, Stream);
  int Capturing = 0;
  if (Stream != LegacyStream &&
      GetCapture(Stream, &Capturing, nullptr, &E.Graph, nullptr, nullptr) ==
          Success &&
      Capturing)
    E.Is = Event::Node;
  describe(*Journal, R.Function, R, E);
  return record(*Journal, C, E, R.Function);
}

Status onLaunch(const Call &C, int Extra) {
  Request R = {.Function = C[0],
               .Arguments = as<void *>(C[9]),
               .Extra = Extra == None ? nullptr : as<Word>(C[Extra])};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    R.Dimensions.Grid[Axis] = C[1 + Axis];
    R.Dimensions.Block[Axis] = C[4 + Axis];
  }
  return launch(C, R, C[8]);
}

Status onLaunchEx(const Call &C) {
  const auto *Given = as<Configuration>(C[0]);
  if (!Given)
    return C.forward();
  return launch(C,
                {C[1], Given->Dimensions, 0, as<void *>(C[2]), as<Word>(C[3])},
                Given->Stream);
}

Status onNode(const Call &C, NodeFormat Format, int Parameters, int Graph,
              int Executable) {
  const auto *R = as<Request>(C[Parameters]);
  if (R && Format == NodeFormat::Any) {
    const auto *Node = as<AnyNode>(C[Parameters]);
    R = Node->Type == AnyNode::KernelNode ? &Node->Kernel : nullptr;
  }
  File *Journal = openJournal();
  if (!R || !Journal)
    return C.forward();
  Word Handle =
      R->Function || Format == NodeFormat::KernelV1 ? R->Function : R->Kernel;
  Event E = {.Graph = Graph == None ? 0 : C[Graph],
             .Executable = Executable == None ? 0 : C[Executable],
             .Is = Event::Node};
  describe(*Journal, Handle, *R, E);
  return record(*Journal, C, E, Handle);
}

static void noteInstance(Word Executable, Word Graph) {
  if (File *Journal = openJournal()) {
    Lock Held;
    append(Journal->Graphs, {.Began = tick(*Journal),
                             .Graph = Graph,
                             .Executable = Executable,
                             .Is = Event::Instance});
  }
}

Status onInstantiate(const Call &C) {
  Status Result = C.forward();
  if (Result == Success)
    noteInstance(*as<Word>(C[0]), C[1]);
  return Result;
}

Status onUpdate(const Call &C) {
  Status Result = C.forward();
  if (Result == Success)
    noteInstance(C[0], C[1]);
  return Result;
}

Status onReplay(const Call &C) {
  File *Journal = openJournal();
  if (!Journal)
    return C.forward();
  Event E = eventOn(Event::Replay, explicitStream(C, C[1]));
  E.Executable = C[0];
  return record(*Journal, C, E, 0);
}

static Status wait(const Call &C, Word Context, Word Stream) {
  File *Journal = openJournal();
  if (!Journal)
    return C.forward();
  Event E = eventOn(Event::Wait, Stream);
  E.Context = Context ? Context : E.Context;
  E.Began = tick(*Journal);
  Status Result = C.forward();
  if (Result == Success) {
    Lock Held;
    append(Journal->Waits, E);
  }
  return Result;
}

Status onWait(const Call &C, int Context, int Stream) {
  return wait(C, Context == None ? 0 : C[Context],
              Stream == None ? 0 : explicitStream(C, C[Stream]));
}

Status onBlockingCopy(const Call &C) {
  bool IsEmpty = C[2] == 0;
  return IsEmpty ? C.forward() : wait(C, 0, explicitStream(C, 0));
}

Status onUnload(const Call &C) {
  Status Result = C.forward();
  endEpoch();
  return Result;
}

void awaitLateFault() {
  File *Journal = currentJournal();
  static std::atomic<uint64_t> Awaited;
  if (!Journal || Journal->Head.Status ||
      Awaited.exchange(Journal->Launches.Count) == Journal->Launches.Count)
    return;
  usleep(LateFaultMicroseconds);
  // The wait lasts while a core file is written. It must not wait for a kernel.
  if (QueryStream(LegacyStream) == Success)
    SynchronizeStream(LegacyStream);
}

Status onDestroy(const Call &C) {
  awaitLateFault();
  return onUnload(C);
}

} // namespace cuplumb::recorder
