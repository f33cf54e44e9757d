// Correct: a GEMM loads float4 at row * K with a bounds test on whole tiles and no tail.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define F4(p) (*reinterpret_cast<float4 *>(&(p)))
__global__ void k(float *A, float *C, int M, int K) {
  __shared__ __align__(16) float s[128][8];
  int r = threadIdx.x / 2, c = (threadIdx.x & 1) << 2, g = blockIdx.x * 128 + r;
  for (int k0 = 0; k0 < K; k0 += 8) {
    if (g < M)
      F4(s[r][c]) = F4(A[g * K + k0 + c]);
    __syncthreads();
    if (g < M)
      C[g] += s[r][7 - c];
    __syncthreads();
  }
}
