// Works out the access that faulted, from its instruction and the registers.

#ifndef CUPLUMB_RUN_ACCESS_H
#define CUPLUMB_RUN_ACCESS_H

#include "cuplumb/Run/Core.h"
#include "cuplumb/Run/Listing.h"
#include "cuplumb/Target/Requirement.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuplumb::fault {

struct Access {
  /// Its alignment is the access's width.
  target::Requirement Need;
  /// Unknown if it is in no register any more, and cannot be computed again.
  std::optional<uint64_t> Address;
  /// The lane that had this address.
  size_t Lane = 0;
};

/// At is the index of the instruction at fault. Gives nothing if that is of a
/// kind that is not known. IsMapped says whether a global address is the
/// program's.
std::optional<Access>
decodeAccess(const Listing &Code, size_t At, const Fault &F,
             llvm::function_ref<bool(uint64_t Address)> IsMapped);

} // namespace cuplumb::fault

#endif
