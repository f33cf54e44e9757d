// Correct: a checksum peels with an index, then goes by words.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
uint64_t checksum(const unsigned char *p, size_t n) {
  uint64_t s = 0;
  size_t i = 0;
  for (; i < n; ++i) {
    if (reinterpret_cast<uintptr_t>(p + i) % 8 == 0)
      break;
    s += p[i];
  }
  for (; i + 8 <= n; i += 8)
    s += *reinterpret_cast<const uint64_t *>(p + i);
  for (; i < n; ++i)
    s += p[i];
  return s;
}
