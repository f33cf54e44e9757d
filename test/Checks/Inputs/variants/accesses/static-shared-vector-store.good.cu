// Fixed: a static shared array of floats takes float4 stores.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <int BM, int BK>
__global__ void stage(const float4 *a, float *out) {
  __shared__ float scale;
  __shared__ __align__(16) float tile[BM * BK];
  if (threadIdx.x == 0)
    scale = out[0];
  auto put = [&](int slot, float4 v) { reinterpret_cast<float4 *>(tile)[slot] = v; };
  put(threadIdx.x, a[blockIdx.x * BM * BK / 4 + threadIdx.x]);
  __syncthreads();
  out[1 + threadIdx.x] = tile[threadIdx.x * 3 % (BM * BK)] * scale;
}
template __global__ void stage<64, 8>(const float4 *, float *);
