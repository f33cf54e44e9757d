// one float a warp comes before a float4 row, and the launch has six warps.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void norm(const float4 *x, float4 *y) {
  extern __shared__ float sm[];
  float *warp_sum = sm;
  float4 *row = (float4 *)(sm + blockDim.x / 32); // BUG
  row[threadIdx.x] = x[threadIdx.x];              // BUG
  if (threadIdx.x % 32 == 0)
    warp_sum[threadIdx.x / 32] = x[threadIdx.x].x;
  __syncthreads();
  y[threadIdx.x] = row[(int)warp_sum[0] % blockDim.x]; // BUG
}
void run(const float4 *x, float4 *y, int rows, cudaStream_t s) { norm<<<rows, 192, 128 + 192 * 16, s>>>(x, y); }
