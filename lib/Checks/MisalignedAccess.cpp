// cuplumb-misaligned-access

#include "cuplumb/Checks/Wording.h"

using namespace clang;

namespace cuplumb {

void checkMisalignedAccess(const Facts &Found, Reporter &Out) {
  for (const AccessFact &Access : Found.Accesses)
    if (Access.Off)
      Out.reportOnce(
          Defect::Alignment, Access.Where, Out.lineOf(Access.Where.Location),
          llvm::formatv("address {0}, but is {1}", describeUse(Access),
                        describeMisplacement(Access)),
          "", Access.Trail);
}

} // namespace cuplumb
