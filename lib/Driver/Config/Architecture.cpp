#include "cuplumb/Driver/Config/Architecture.h"

using namespace llvm;

namespace cuplumb {

Expected<Architecture> Architecture::parse(StringRef Name) {
  StringRef Rest = Name;
  for (StringRef Prefix : {"sm_", "compute_", "lto_"})
    if (Rest.consume_front(Prefix))
      break;
  Architecture Result;
  if (Rest.consumeInteger(10, Result.Number) || Result.Number < 30 ||
      Result.Number > 999 || !is_contained({"", "a", "f"}, Rest))
    return createStringError("unknown GPU architecture '" + Name +
                             "'; write it like sm_80 or sm_90a");
  Result.Suffix = Rest.empty() ? '\0' : Rest.front();
  return Result;
}

std::string Architecture::name() const {
  return ("sm_" + Twine(Number) + StringRef(&Suffix, Suffix ? 1 : 0)).str();
}

} // namespace cuplumb
