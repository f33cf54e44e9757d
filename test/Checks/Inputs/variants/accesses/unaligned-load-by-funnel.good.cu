// Correct: an unaligned word is put together from two aligned ones.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ uint32_t load32(const uint8_t *p) {
  uint32_t ofs = 3 & reinterpret_cast<uintptr_t>(p);
  const uint32_t *w = reinterpret_cast<const uint32_t *>(p - ofs);
  uint32_t v = w[0];
  return ofs ? __funnelshift_r(v, w[1], ofs * 8) : v;
}
__global__ void k(const uint8_t *s, uint32_t *o) { o[threadIdx.x] = load32(s + threadIdx.x); }
