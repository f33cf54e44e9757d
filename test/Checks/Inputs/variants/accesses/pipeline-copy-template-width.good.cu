// Fixed: an 8-byte asynchronous copy lands in stages of an odd number of floats.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_pipeline_primitives.h>
template <int N>
__global__ void k(const float2 *g, float *o) {
  __shared__ __align__(16) float stage[2][N];
  for (int s = 0; s < 2; ++s) {
    __pipeline_memcpy_async(&stage[s][2 * threadIdx.x], g + s * 32 + threadIdx.x, sizeof(float2));
    __pipeline_commit();
  }
  __pipeline_wait_prior(0);
  __syncthreads();
  o[threadIdx.x] = stage[0][threadIdx.x] + stage[1][threadIdx.x];
}
void run(const float2 *g, float *o) { k<66><<<1, 32>>>(g, o); }
