// What `cuplumb contracts` prints.

#ifndef CUPLUMB_REPORT_CONTRACTS_H
#define CUPLUMB_REPORT_CONTRACTS_H

#include "cuplumb/Checks/Contracts.h"
#include "cuplumb/Report/Sources.h"

namespace cuplumb {

/// Leaves out the functions that require nothing.
void printContractsAsText(llvm::raw_ostream &OS,
                          llvm::ArrayRef<Contract> Contracts, Sources &Files);
void printContractsAsJSON(llvm::raw_ostream &OS,
                          llvm::ArrayRef<Contract> Contracts, Sources &Files);

} // namespace cuplumb

#endif
