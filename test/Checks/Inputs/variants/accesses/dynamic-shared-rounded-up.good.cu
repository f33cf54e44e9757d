// Correct: dynamic shared memory is rounded up to 1024 by hand.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(const uint4 *g, int n) {
  extern __shared__ uint8_t raw[];
  uint8_t *base = reinterpret_cast<uint8_t *>((reinterpret_cast<uintptr_t>(raw) + 1023) >> 10 << 10);
  auto at = [&](int stage) { return reinterpret_cast<uint4 *>(base + stage * 2048); };
  for (int s = 0; s < n; ++s)
    at(s % 3)[threadIdx.x] = g[s];
  reinterpret_cast<uint64_t *>(base + 3 * 2048)[threadIdx.x] = 0;
}
