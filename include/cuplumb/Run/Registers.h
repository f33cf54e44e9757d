// The registers as they were at the fault. The warp runs on for a few
// instructions, and a load that faults still writes zeros, often over its own
// address. Such a value is computed again from the instructions that made it.

#ifndef CUPLUMB_RUN_REGISTERS_H
#define CUPLUMB_RUN_REGISTERS_H

#include "cuplumb/Run/Core.h"
#include "cuplumb/Run/Listing.h"

namespace cuplumb::fault {

class Registers {
public:
  /// At is the index of the instruction at F's PC.
  Registers(const Listing &Code, size_t At, const Fault &F, const Lane &L);

  /// Of a register, a constant or a parameter. Half 1 is the word after it.
  std::optional<uint32_t> valueOf(llvm::StringRef Operand, unsigned Half = 0);

private:
  /// Wider than a register, to hold a product or a carry.
  using Value = std::optional<uint64_t>;

  Value read(llvm::StringRef Operand, size_t Before, unsigned Half = 0);
  Value readRegister(Register R, size_t Before);
  Value readCarry(llvm::StringRef Predicate, size_t Before);
  Value readConstant(uint64_t Offset) const;
  Value compute(const Instruction &I, size_t Index, unsigned Half);
  /// What an instruction that surely ran after the fault has added to R, as a
  /// loop does to its counter.
  Value stepOf(size_t Index, Register R);
  /// Whether its predicate held, given that the one at fault has run.
  bool hasRun(size_t Index) const;
  /// The nearest that Writes holds for, if control must have passed it.
  template <typename Predicate>
  std::optional<size_t> lastBefore(size_t Before, Predicate Writes) const;

  const Listing &Code;
  size_t At;
  const Fault &F;
  const Lane &L;
  /// Those that may have run from the fault on; none if the path is unknown.
  std::vector<size_t> Since;
  std::vector<bool> IsTarget;
  unsigned Fuel = 0;
};

} // namespace cuplumb::fault

#endif
