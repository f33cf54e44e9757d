#include "cuplumb/Driver/Parsing/Dialect.h"

namespace cuplumb {

llvm::ArrayRef<DialectHeader> dialectHeaders() {
  static constexpr DialectHeader Headers[] = {
#include "DialectHeaders.inc"
  };
  return Headers;
}

} // namespace cuplumb
