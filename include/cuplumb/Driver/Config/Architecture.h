// A GPU architecture, which decides the value of __CUDA_ARCH__.

#ifndef CUPLUMB_DRIVER_CONFIG_ARCHITECTURE_H
#define CUPLUMB_DRIVER_CONFIG_ARCHITECTURE_H

#include "llvm/Support/Error.h"
#include <string>

namespace cuplumb {

struct Architecture {
  /// 90 for sm_90.
  unsigned Number = 80;
  /// 'a' or 'f' with the features of one GPU or of one family, otherwise 0.
  char Suffix = 0;

  /// Reads "sm_90a", "compute_90a", "lto_90a" or "90a".
  static llvm::Expected<Architecture> parse(llvm::StringRef Name);

  std::string name() const;

  bool operator<(const Architecture &Other) const {
    auto Rank = [](const Architecture &A) {
      return std::tuple(A.Number, A.Suffix == 'a', A.Suffix == 'f');
    };
    return Rank(*this) < Rank(Other);
  }
};

} // namespace cuplumb

#endif
