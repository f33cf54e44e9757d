// The GPU's instructions around a fault, as NVIDIA's nvdisasm prints them.

#ifndef CUPLUMB_RUN_LISTING_H
#define CUPLUMB_RUN_LISTING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cuplumb::fault {

/// From Volta on.
inline constexpr uint64_t InstructionSize = 16;

struct Register {
  /// Nothing for the registers that read as zero, and for any other operand.
  static std::optional<Register> of(llvm::StringRef Operand);

  bool IsUniform = false;
  unsigned Number = 0;

  bool operator==(const Register &) const = default;
};

/// Such as "@!P0 LDG.E.128 R8, desc[UR4][R2.64+0x10]".
struct Instruction {
  explicit Instruction(llvm::StringRef Text);

  bool has(llvm::StringRef Modifier) const;
  /// The bytes that it loads or stores.
  unsigned width() const;
  /// Which word of its result R is, if it may be one.
  std::optional<unsigned> writes(Register R) const;
  /// For a branch, the index of its target.
  std::optional<size_t> target() const;
  bool fallsThrough() const;

  llvm::StringRef Text, Guard, Opcode;
  llvm::SmallVector<llvm::StringRef, 4> Modifiers, Operands;
};

using Listing = std::vector<Instruction>;

/// The result refers to Output.
Listing parseListing(llvm::StringRef Output);

/// Architecture is a number such as 90.
llvm::Expected<std::string> disassemble(llvm::StringRef Nvdisasm,
                                        unsigned Architecture,
                                        llvm::StringRef Code);

} // namespace cuplumb::fault

#endif
