// The journal: a file that the recorder maps into a process and keeps current,
// so that it survives however the process ends. This header needs no library.

#ifndef CUPLUMB_RUN_JOURNALFORMAT_H
#define CUPLUMB_RUN_JOURNALFORMAT_H

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace cuplumb::fault::journal {

/// Names the folder for the journals. Each is locked while its process lives.
inline constexpr char FolderVariable[] = "CUPLUMB_JOURNALS";
inline constexpr char Extension[] = ".journal";
/// The last character counts the changes of this format.
inline constexpr char Magic[8] = {'c', 'u', 'p', 'l', 'u', 'm', 'b', '1'};

/// The driver's settings.
inline constexpr char CoreSwitchVariable[] =
    "CUDA_ENABLE_COREDUMP_ON_EXCEPTION";
inline constexpr char CoreFileVariable[] = "CUDA_COREDUMP_FILE";

/// Where launchers put a process's rank; the first that is set counts.
inline constexpr const char *RankVariables[] = {
    "RANK", "OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"};

/// The offset in the heap of a 32-bit size and that many bytes, or 0 for none.
using Ref = uint32_t;

struct NativeFrame {
  /// The path of a program or library.
  Ref Module;
  /// The return address, as that file counts addresses.
  uint32_t Address;
};

struct PythonFrame {
  Ref File;
  Ref Function;
  uint32_t Line;
};

/// Arrays of frames, innermost first. Equal arrays have equal references.
struct Stack {
  Ref Native;
  Ref Python;

  bool operator==(const Stack &) const = default;
};

struct Parameter {
  uint32_t Offset;
  uint32_t Size;
};

struct Shape {
  uint32_t Grid[3];
  uint32_t Block[3];

  bool operator==(const Shape &) const = default;
};

struct Event {
  enum Kind : uint32_t {
    /// An empty slot, or a call that failed.
    None,
    Launch,
    /// A launch that was put into Graph, or into Executable.
    Node,
    /// Executable was made or updated from Graph.
    Instance,
    /// A launch of Executable.
    Replay,
    /// Stream, or all of Context if that is 0, had no more work.
    Wait
  };

  /// The clock when the call began, and when it returned if it did.
  uint64_t Began, Returned;
  /// How many launches had returned when it began.
  uint64_t Earlier;
  uint64_t Context, Stream, Graph, Executable;
  /// Of the bytes of each parameter in turn.
  uint64_t ArgumentHash;
  Shape Dimensions;
  /// The kernel's symbol, and an array of Parameter if the driver gave one.
  Ref Name, Parameters;
  Stack From;
  Kind Is;
};

/// Keeps the last Capacity events.
template <size_t Capacity> struct Ring {
  uint64_t Count;
  Event Slots[Capacity];
};

struct Allocation {
  enum Kind : uint32_t { Device, Managed, Pinned };

  uint64_t Address, Size;
  /// By the clock. Born is 0 in an empty slot, and Died while the memory lives.
  uint64_t Born, Died;
  Stack Made, Freed;
  Kind Is;
};

/// Stands for a status if the driver ended the process instead of giving one.
inline constexpr int DriverAborted = -1;

struct Header {
  char Magic[8];
  /// Counts events and allocations.
  uint64_t Clock;
  uint64_t Launched;
  uint32_t Process;
  Ref Rank, Directory;
  /// The values of the driver's two variables in the process.
  Ref CoreSwitch, CoreFile;
  /// The first status that told of a fault, and the call that got it.
  int32_t Status;
  Stack Noticed;
  /// The path of a profiler's library that was loaded by then.
  Ref Profiler;
  /// How many found the table full.
  uint32_t LostAllocations;
  uint32_t HeapUsed;
};

inline constexpr size_t AllocationSlots = 1 << 16;

struct File {
  Header Head;
  /// Apart, so that a graph's nodes outlast any number of launches.
  Ring<1 << 13> Launches;
  Ring<1 << 15> Graphs;
  Ring<1 << 10> Waits;
  Allocation Allocations[AllocationSlots];
  /// A file may end where the used part does.
  alignas(8) char Heap[12 << 20];
};

inline uint64_t mix(uint64_t Hash, uint64_t Word) {
  __uint128_t Product =
      __uint128_t{Hash ^ Word ^ 0x2d358dccaa6c78a5} * 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(Product ^ Product >> 64);
}

inline uint64_t mixBytes(uint64_t Hash, const void *Data, size_t Size) {
  const auto *Bytes = static_cast<const unsigned char *>(Data);
  // Parameters run to kilobytes, and these products need not wait for each
  // other.
  uint64_t Words[4];
  for (constexpr size_t Step = sizeof(Words); Size >= Step;
       Size -= Step, Bytes += Step) {
    std::memcpy(Words, Bytes, Step);
    Hash = mix(Hash, Words[0]) + mix(Size, Words[1]) +
           mix(Size + 1, Words[2]) * 3 + mix(Size + 2, Words[3]) * 5;
  }
  uint64_t Word = 0;
  for (; Size >= sizeof(Word); Size -= sizeof(Word), Bytes += sizeof(Word)) {
    std::memcpy(&Word, Bytes, sizeof(Word));
    Hash = mix(Hash, Word);
  }
  for (Word = Size; Size != 0; --Size)
    Word = Word << 8 | *Bytes++;
  return mix(Hash, Word);
}

} // namespace cuplumb::fault::journal

#endif
