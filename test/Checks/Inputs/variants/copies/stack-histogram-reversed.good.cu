// Fixed: a histogram is overwritten from a zeroed stack array that is then searched.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x)                                          \
  do {                                                 \
    cudaError_t e_ = (x);                              \
    if (e_ != cudaSuccess) {                           \
      fprintf(stderr, "%s\n", cudaGetErrorString(e_)); \
      abort();                                         \
    }                                                  \
  } while (0)
__global__ void hist(const uint8_t *x, unsigned *bins) { atomicAdd(&bins[x[threadIdx.x]], 1); }
int mode(const uint8_t *x, int n) {
  unsigned h[256] = {}, *d;
  CK(cudaMalloc(&d, sizeof h));
  CK(cudaMemset(d, 0, sizeof h));
  hist<<<1, n>>>(x, d);
  CK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDefault));
  CK(cudaFree(d));
  int best = 0;
  for (int i = 1; i < 256; ++i)
    if (h[i] > h[best])
      best = i;
  return best;
}
