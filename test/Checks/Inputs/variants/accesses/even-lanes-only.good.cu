// Correct: only threads with an even index do the pair store.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
__global__ void k(half2 *out2, const float *x) {
  half *out = reinterpret_cast<half *>(out2);
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float mine = x[i], next = __shfl_down_sync(~0u, mine, 1);
  if (i % 2 == 0)
    *reinterpret_cast<half2 *>(out + i) = __floats2half2_rn(mine, next);
}
