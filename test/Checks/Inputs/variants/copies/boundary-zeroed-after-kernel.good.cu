// Correct: one element of a kernel's output is set from a host zero.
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
__global__ void k(int *o) { o[threadIdx.x] = threadIdx.x + 1; }
int run(int *out, int n) {
  int *d, zero = 0;
  CK(cudaMalloc(&d, n * 4));
  k<<<1, n>>>(d);
  CK(cudaMemcpy(d, &zero, 4, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(out, d, n * 4, cudaMemcpyDeviceToHost));
  CK(cudaFree(d));
  return zero;
}
