// cuplumb-byte-cast

#include "Registry.h"

namespace cuplumb::analysis {

Result checkByteCast(Suspect &Access) {
  return Access.isCastOfBytes() ? Result(Access.missingProof()) : std::nullopt;
}

} // namespace cuplumb::analysis
