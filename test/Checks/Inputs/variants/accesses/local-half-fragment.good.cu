// Fixed: a local array of halves is filled by one 16-byte load, through a macro.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
#define LDST128(x) (reinterpret_cast<float4 *>(&(x))[0])
__global__ void relu8(half *x, half *y, int n) {
  int i = 8 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (i + 8 > n)
    return;
  alignas(16) half pack[8];
  LDST128(pack[0]) = LDST128(x[i]);
  for (int k = 0; k < 8; ++k)
    pack[k] = __hmax(pack[k], __float2half(0.f));
  LDST128(y[i]) = LDST128(pack[0]);
}
