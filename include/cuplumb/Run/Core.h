// Reads the fault from a core file of the CUDA driver. NVIDIA describes the
// format in cudacoredump.h.

#ifndef CUPLUMB_RUN_CORE_H
#define CUPLUMB_RUN_CORE_H

#include "cuplumb/Run/JournalFormat.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <vector>

namespace cuplumb::fault {

/// The values of CUDBGException_t that a report treats apart.
enum class Exception : uint32_t {
  None = 0,
  IllegalInstruction = 4,
  OutOfRange = 5,
  Misaligned = 6,
  DeviceIllegalAddress = 10,
  Assert = 12,
  IllegalAddress = 14,
  /// Not one of them: the warp has merely stopped.
  Trap = 0x10000,
};

/// Such as "misaligned address".
std::string describe(Exception Kind);

using Index = std::array<uint32_t, 3>;

struct Lane {
  Index Thread;
  /// Of the next instruction.
  uint64_t PC = 0;
  /// Innermost first.
  std::vector<uint64_t> ReturnAddresses;
  std::vector<uint32_t> Registers, Predicates;
};

/// The first warp that faulted.
struct Fault {
  Exception Kind = Exception::None;
  /// Of the instruction at fault. An assert or a trap has none.
  std::optional<uint64_t> PC;
  /// Such as 90.
  unsigned Architecture = 0;

  /// The grid's number, which is at least its place among the launches.
  uint64_t GridNumber = 0;
  /// The kernel's address; 0 if the grid had ended.
  uint64_t Entry = 0;
  journal::Shape Dimensions = {};
  llvm::StringRef Parameters;
  /// Where they lie in the first constant bank.
  uint64_t ParameterOffset = 0;

  Index Block = {};
  /// The active ones first; none if the warp had ended.
  std::vector<Lane> Lanes;
  std::vector<uint32_t> UniformRegisters;
  /// The block's shared memory, if the driver tells.
  uint32_t SharedBytes = 0;
  /// Where generic addresses see these spaces.
  uint64_t SharedWindow = 0, LocalWindow = 0;

  /// The loaded modules, each an ELF file.
  std::vector<llvm::StringRef> Images;
};

/// The result refers to Contents.
llvm::Expected<Fault> readCore(llvm::StringRef Contents);

} // namespace cuplumb::fault

#endif
