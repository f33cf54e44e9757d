// a shared tile padded by one takes float4 reads along its rows.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
constexpr int PAD = 1;
__global__ void transpose(const float *in, float4 *out, int n) {
  __shared__ __align__(16) float t[32][32 + PAD];
  for (int j = threadIdx.y; j < 32; j += blockDim.y)
    t[threadIdx.x][j] = in[j * n + threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 8)
    out[threadIdx.y * 8 + threadIdx.x] = reinterpret_cast<float4 &>(t[threadIdx.y][threadIdx.x * 4]); // BUG
}
