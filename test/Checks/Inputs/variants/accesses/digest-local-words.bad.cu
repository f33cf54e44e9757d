// a local digest of bytes is written as words by a helper two calls down.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void store_be(uint8_t *out, uint32_t v) { *reinterpret_cast<uint32_t *>(out) = __byte_perm(v, 0, 0x0123); } // BUG
__device__ void finish(const uint32_t *h, uint8_t *out) {
  for (int i = 0; i < 8; ++i)
    store_be(out + 4 * i, h[i]);
}
__global__ void mine(const uint32_t *states, int *zeros) {
  uint8_t digest[32];
  finish(states + 8 * threadIdx.x, digest); // BUG
  int z = 0;
  while (z < 32 && !digest[z])
    ++z;
  zeros[threadIdx.x] = z;
}
