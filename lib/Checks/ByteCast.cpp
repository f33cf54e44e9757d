// cuplumb-byte-cast

#include "cuplumb/Checks/Wording.h"

using namespace clang;

namespace cuplumb {

void checkByteCast(const Facts &Found, Reporter &Out) {
  reportUnprovedCasts(Found, AccessFact::FromBytes, Out);
}

} // namespace cuplumb
