// cuplumb-incomplete-guard

#include "cuplumb/Checks/Wording.h"

using namespace clang;

namespace cuplumb {

static StringRef describeGap(const AccessFact::GuardGap &Gap) {
  switch (Gap.Misses) {
  case AccessFact::GuardGap::Width:
    return "does not test for this width";
  case AccessFact::GuardGap::Stride:
    return "misses an offset or stride";
  case AccessFact::GuardGap::Operand:
    return "tests another pointer only";
  case AccessFact::GuardGap::Address:
    return "tests a length or index instead of the address";
  }
  llvm_unreachable("unknown gap");
}

void checkIncompleteGuard(const Facts &Found, Reporter &Out) {
  for (const AccessFact &Access : Found.Accesses) {
    if (!Access.Guard)
      continue;
    std::vector<Remark> Notes = {
        {Access.Guard->Test,
         "this test lets through an address " + describeMisplacement(Access)}};
    llvm::append_range(Notes, Access.Trail);
    Out.reportOnce(Defect::Alignment, Access.Where, Access.Guard->Test,
                   llvm::formatv("address {0}, but its guard {1}",
                                 describeUse(Access),
                                 describeGap(*Access.Guard)),
                   "this access has the same guard", Notes);
  }
}

} // namespace cuplumb
