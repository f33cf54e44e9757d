// the bases are tested and the leading dimension is not.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void copy2d(float *dst, const float *src, int ld, int cols) {
  bool ok = (((uintptr_t)dst | (uintptr_t)src) & 15) == 0; // BUG
  const float *s = src + blockIdx.x * ld;
  float *d = dst + blockIdx.x * ld;
  int c = threadIdx.x * 4;
  if (ok && c + 4 <= cols)
    *(float4 *)(d + c) = *(const float4 *)(s + c); // BUG
  else
    for (int k = c; k < min(c + 4, cols); ++k)
      d[k] = s[k];
}
