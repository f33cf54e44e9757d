// a function promises 16 by attribute and returns a block behind an 8-byte header.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__attribute__((assume_aligned(16))) void *payload_alloc(size_t n) { // BUG
  size_t *h = static_cast<size_t *>(aligned_alloc(64, (n + 127) / 64 * 64));
  h[0] = n;
  return h + 1; // BUG
}
