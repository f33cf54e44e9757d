// cuplumb-register-array

#include "Registry.h"

namespace cuplumb::analysis {

Result checkRegisterArray(Suspect &Access) {
  return isRegisterArray(Access.E) ? weakObjectFinding(Access) : std::nullopt;
}

} // namespace cuplumb::analysis
