// Runs one thread of a PTX kernel. It knows the instructions of RandomKernel,
// and those that the rewriter adds.

#ifndef CUPLUMB_TEST_UNIT_INSTRUMENT_MACHINE_H
#define CUPLUMB_TEST_UNIT_INSTRUMENT_MACHINE_H

#include "cuplumb/Instrument/PTX/Module.h"

namespace cuplumb::instrument {

struct Execution {
  /// The addresses of the aligned accesses, in order.
  std::vector<uint64_t> Accesses;
  /// The run ends at the first of these.
  std::optional<uint64_t> Misaligned;
  std::optional<uint64_t> Reported;
};

/// The kernel is named "kernel", and its parameters "p0", "p1" and so on.
Execution execute(const ptx::Module &M, llvm::ArrayRef<uint64_t> Parameters);

} // namespace cuplumb::instrument

#endif
