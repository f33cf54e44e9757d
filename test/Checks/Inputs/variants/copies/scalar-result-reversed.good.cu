// Fixed: a reduction's result is overwritten from an unset local, which is then returned.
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
__global__ void count_neg(const float *x, int n, int *c) {
  int i = threadIdx.x;
  if (i < n && x[i] < 0)
    atomicAdd(c, 1);
}
int negatives(const float *x, int n) {
  int *d, result;
  CK(cudaMalloc(&d, sizeof(int)));
  CK(cudaMemset(d, 0, sizeof(int)));
  count_neg<<<1, 1024>>>(x, n, d);
  CK(cudaMemcpy(&result, d, sizeof(int), cudaMemcpyDefault));
  CK(cudaFree(d));
  return result;
}
