// Fixed: 48-bit records are read as a word and a half.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(const uint64_t *file, uint64_t *o) {
  const char *r = (const char *)file + threadIdx.x * 6;
  o[threadIdx.x] = *(const uint16_t *)r | uint64_t(*(const uint16_t *)(r + 2)) << 16 | uint64_t(*(const uint16_t *)(r + 4)) << 32;
}
