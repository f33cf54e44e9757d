// The second copy of a function's body, which runs when a root fails its test.

#ifndef CUPLUMB_INSTRUMENT_IR_SLOWCOPY_H
#define CUPLUMB_INSTRUMENT_IR_SLOWCOPY_H

#include "cuplumb/Instrument/IR/FunctionFlow.h"
#include "cuplumb/Instrument/Plan.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace cuplumb::instrument {

class SlowCopy {
public:
  /// Copies the body, and computes the tests in the original.
  SlowCopy(llvm::Function &F, const FunctionFlow &Body, const Plan &P);

  /// From the blocks and instructions of the original to those of the copy.
  const llvm::ValueToValueMapTy &twins() const { return Twins; }

  /// Branches on the tests. Call it once both copies have their checks.
  void connect();

private:
  void carryValuesAcross(llvm::ArrayRef<llvm::BasicBlock *> Departures);

  llvm::Function &F;
  llvm::ValueToValueMapTy Twins;
  std::vector<llvm::Instruction *> Originals;
  /// The branch that ends the prologue, and the first block of the copy.
  llvm::Instruction *Entry;
  llvm::BasicBlock *Start = nullptr;
  /// Each test's terminator, and the remainders that must be zero ahead of it.
  llvm::SmallMapVector<llvm::Instruction *, llvm::Value *, 2> Remainders;
};

} // namespace cuplumb::instrument

#endif
