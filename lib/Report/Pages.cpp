#include "cuplumb/Report/Pages.h"
#include "llvm/ADT/StringSwitch.h"

namespace cuplumb {

llvm::StringRef pageOf(llvm::StringRef Check) {
  return llvm::StringSwitch<llvm::StringRef>(Check)
#include "Pages.inc"
      .Default("");
}

} // namespace cuplumb
