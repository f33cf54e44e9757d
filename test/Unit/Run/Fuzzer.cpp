#include "Explain.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  cuplumb::fault::explainBytes({Data, Size});
  return 0;
}
