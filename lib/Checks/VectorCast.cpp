// cuplumb-vector-cast

#include "cuplumb/Checks/Wording.h"

using namespace clang;

namespace cuplumb {

void checkVectorCast(const Facts &Found, Reporter &Out) {
  reportUnprovedCasts(Found, AccessFact::FromOther, Out);
}

} // namespace cuplumb
