// the pointer and the row stride are tested, and the batch stride is not.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(float *x, long batch_stride, long row_stride) {
  reinterpret_cast<float4 *>(x + blockIdx.y * batch_stride + blockIdx.x * row_stride)[threadIdx.x] = float4{}; // BUG
}
bool try_fast(float *x, long batch_stride, long row_stride, dim3 grid) {
  if ((uintptr_t)x % 16 != 0)
    return false; // BUG
  if (row_stride % 4 != 0)
    return false;                               // BUG
  k<<<grid, 32>>>(x, batch_stride, row_stride); // BUG
  return true;
}
