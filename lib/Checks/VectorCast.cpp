// cuplumb-vector-cast

#include "Registry.h"

namespace cuplumb::analysis {

Result checkVectorCast(Suspect &Access) {
  return Access.E.cast() && !Access.isCastOfBytes()
             ? Result(Access.missingProof())
             : std::nullopt;
}

} // namespace cuplumb::analysis
