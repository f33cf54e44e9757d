// Correct: a double buffer flips by xor on a byte offset, in a loop.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(const float4 *g, float4 *o, int steps) {
  __shared__ __align__(16) unsigned char sm[2 * 4096];
  unsigned at = threadIdx.x * 16;
  float4 acc = {};
  for (int s = 0; s < steps; ++s) {
    *reinterpret_cast<float4 *>(sm + at) = g[s * 256 + threadIdx.x];
    __syncthreads();
    acc.x += reinterpret_cast<float4 *>(sm + (at ^ 16))->x;
    at ^= 4096;
  }
  o[threadIdx.x] = acc;
}
