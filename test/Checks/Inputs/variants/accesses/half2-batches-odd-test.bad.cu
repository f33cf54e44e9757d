// batches of halves are read in pairs, and a remainder test handles an odd length.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
template <class F>
__device__ void for_pairs(__half *p, int len, F f) {
  for (int i = threadIdx.x; i < len >> 1; i += blockDim.x)
    f(reinterpret_cast<__half2 *>(p)[i]); // BUG
}
__global__ void scale(__half *data, int len, __half k) {
  __half *mine = data + blockIdx.x * len;
  for_pairs(mine, len, [=](__half2 &v) { v = __hmul2(v, __half2half2(k)); }); // BUG
  if ((len & 1) && threadIdx.x == 0)
    mine[len - 1] = __hmul(mine[len - 1], k);
}
