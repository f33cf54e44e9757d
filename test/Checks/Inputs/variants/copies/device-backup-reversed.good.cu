// Fixed: a device to device backup runs from the fresh buffer over the kernel's output.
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
__global__ void init(float *x) { x[threadIdx.x] = threadIdx.x; }
__global__ void diff(const float *a, const float *b, float *o) { o[threadIdx.x] = a[threadIdx.x] - b[threadIdx.x]; }
void step(float *out, int n) {
  float *cur, *prev;
  size_t bytes = n * sizeof(float);
  CK(cudaMalloc(&cur, bytes));
  CK(cudaMalloc(&prev, bytes));
  init<<<1, n>>>(cur);
  CK(cudaMemcpy(prev, cur, bytes, cudaMemcpyDeviceToDevice));
  diff<<<1, n>>>(cur, prev, out);
  CK(cudaFree(cur));
  CK(cudaFree(prev));
}
