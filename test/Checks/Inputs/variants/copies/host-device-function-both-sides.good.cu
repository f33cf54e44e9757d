// Correct: one function serves host arrays on the host and device arrays in a kernel; a kernel uses malloc.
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
__host__ __device__ float sum(const float *x, int n) {
  float s = 0;
  while (n--)
    s += x[n];
  return s;
}
__global__ void k(const float *x, float *o) {
  float *t = (float *)malloc(8);
  t[0] = sum(x, 4);
  t[1] = 0;
  *o = sum(t, 2);
  free(t);
}
bool run() {
  float h[4] = {1, 2, 3, 4}, r, *d;
  CK(cudaMalloc(&d, 20));
  CK(cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice));
  k<<<1, 1>>>(d, d + 4);
  CK(cudaMemcpy(&r, d + 4, 4, cudaMemcpyDeviceToHost));
  CK(cudaFree(d));
  return r == sum(h, 4);
}
