// cuplumb-underaligned-object

#include "Registry.h"

namespace cuplumb::analysis {

Result checkUnderalignedObject(Suspect &Access) {
  return isRegisterArray(Access.E) ? std::nullopt : weakObjectFinding(Access);
}

} // namespace cuplumb::analysis
