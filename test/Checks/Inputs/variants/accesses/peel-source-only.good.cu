// Fixed: a peel loop aligns the source, and the destination is written as wide.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void move(char *dst, const char *src, int n) {
  while (n && (reinterpret_cast<uintptr_t>(src) & 3)) {
    *dst++ = *src++;
    --n;
  }
  if ((reinterpret_cast<uintptr_t>(dst) & 3) == 0)
    for (; n >= 4; n -= 4, src += 4, dst += 4)
      *reinterpret_cast<uint32_t *>(dst) = *reinterpret_cast<const uint32_t *>(src);
  while (n--)
    *dst++ = *src++;
}
__global__ void concat(char *out, const char *const *parts, const int *at) { move(out + at[threadIdx.x], parts[threadIdx.x], at[threadIdx.x + 1] - at[threadIdx.x]); }
