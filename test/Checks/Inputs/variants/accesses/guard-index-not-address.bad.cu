// a bf16 pair atomic tests the column's parity, in rows of any width.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_bf16.h>
__global__ void scatter(__nv_bfloat162 *base, int width, const int *rows, __nv_bfloat16 v) {
  __nv_bfloat16 *p = reinterpret_cast<__nv_bfloat16 *>(base) + rows[blockIdx.x] * width + threadIdx.x;
  if (threadIdx.x % 2 == 0 && threadIdx.x + 1 < width)                                        // BUG
    atomicAdd(reinterpret_cast<__nv_bfloat162 *>(p), __nv_bfloat162(v, __float2bfloat16(0))); // BUG
  else
    atomicAdd(p, v);
}
