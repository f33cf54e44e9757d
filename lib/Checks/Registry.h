// What a check is given, and the checks themselves. Each stands in the file of
// its name, with its decision and its words.

#ifndef CUPLUMB_LIB_CHECKS_REGISTRY_H
#define CUPLUMB_LIB_CHECKS_REGISTRY_H

#include "Evidence/Copy.h"
#include "Evidence/Suspect.h"
#include "cuplumb/Checks/Checks.h"

namespace cuplumb::analysis {

using Result = std::optional<Finding>;

/// A function that was evaluated as a possible allocator.
struct Probe {
  const Trace &Seen;
  Terms &Make;
  bool UsesAlignof;
};

struct Registration {
  CheckInfo Info;
  /// A check has some of these. They get: each access that is not proved; each
  /// copy between the sides; each event; each function that may be an
  /// allocator.
  Result (*OnAccess)(Suspect &) = nullptr;
  Result (*OnCopy)(const Copy &) = nullptr;
  Result (*OnEvent)(const Event &, Context &) = nullptr;
  Result (*OnProbe)(const Probe &) = nullptr;
  /// Makes one finding of all those at a place, the highest priority first.
  Finding (*Join)(llvm::ArrayRef<const Finding *>) = nullptr;
};
llvm::ArrayRef<Registration> registeredChecks();

Result checkAllocatorAlignment(const Probe &);
Result checkCursorStep(const Event &, Context &);
Result checkByteCast(Suspect &);
Result checkIncompleteGuard(Suspect &);
Result checkMemcpyDirection(const Copy &);
Result checkMemcpyReversed(const Copy &);
Result checkMemcpySize(const Event &, Context &);
Result checkMemorySpace(const Event &, Context &);
Result checkMisalignedAccess(Suspect &);
Result checkRegisterArray(Suspect &);
Result checkTensorView(Suspect &);
Finding joinTensorViews(llvm::ArrayRef<const Finding *>);
Result checkUnderalignedObject(Suspect &);
Result checkVectorCast(Suspect &);

} // namespace cuplumb::analysis

#endif
