// The accesses that an LLVM instruction makes, and the markers that keep the
// source's claims alive while the optimiser splits, moves and drops accesses.

#ifndef CUPLUMB_INSTRUMENT_IR_ACCESSES_H
#define CUPLUMB_INSTRUMENT_IR_ACCESSES_H

#include "cuplumb/Instrument/IR/Assembly.h"
#include "cuplumb/Instrument/Message.h"

namespace cuplumb::instrument {

/// Operands are held by index, so that a copy of the instruction can stand in.
struct IRAccess {
  llvm::Instruction *At = nullptr;
  Requirement Need;
  /// The operand of At that must be aligned once Offset is added. Empty if
  /// only a probe of the assembly can tell the value.
  std::optional<unsigned> Operand;
  uint64_t Offset = 0;
  /// Whether the instruction may run without making the access.
  bool Conditional = false;

  std::shared_ptr<Assembly> Code;
  unsigned Statement = 0;
  Access InCode;
};

/// The accesses of a load, a store, an atomic, a memory intrinsic, a call with
/// an argument passed by value, or a marker.
llvm::SmallVector<IRAccess, 2> plainAccessesOf(llvm::Instruction &I);

/// Whether a plain access is to the start of a local variable that is aligned
/// for it.
bool isOnLocal(const IRAccess &Access);

/// Warns of each access that cannot be checked.
llvm::SmallVector<IRAccess, 2>
assemblyAccessesOf(llvm::CallInst &Call, const std::shared_ptr<Assembly> &Code);

/// A marker is an annotation intrinsic, which the inliner and the unroller
/// count as free, and which touches no memory that the program can see.
void addMarker(const IRAccess &Access);
bool isMarker(const llvm::Instruction &I);
/// Also erases what was computed for these markers alone.
void eraseMarkers(llvm::ArrayRef<llvm::Instruction *> Markers);

Chain chainOf(const llvm::Instruction &I);
bool isInLibrary(const llvm::DIFile *File);

} // namespace cuplumb::instrument

#endif
