// cuplumb-byte-cast

#include "Registry.h"

namespace cuplumb::analysis {

/// The proof may lie in what could not be parsed.
static bool passesErrors(const Event &E) {
  for (const Activation *In = E.In; In; In = In->Caller)
    if (In->Of->HasErrors)
      return true;
  for (const Step *S = E.Address.Trail; S; S = S->Before)
    if (S->In->Of->HasErrors)
      return true;
  return false;
}

Result checkByteCast(Suspect &Access) {
  // Such an array draws a finding of its own, which may be off.
  if ((Access.IsExplained && isRegisterArray(Access.E)) ||
      !Access.isCastOfBytes() || passesErrors(Access.E))
    return std::nullopt;
  Finding New = Access.missingProof();
  addEntry(Access, New);
  return New;
}

} // namespace cuplumb::analysis
