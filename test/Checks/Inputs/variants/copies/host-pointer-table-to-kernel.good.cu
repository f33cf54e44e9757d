// Fixed: a stack array of device pointers is passed to a kernel.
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
__global__ void k(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
void run(float *a, float *b) {
  float *rows[2] = {a, b};
  float **t;
  CK(cudaMalloc(&t, sizeof rows));
  CK(cudaMemcpy(t, rows, sizeof rows, cudaMemcpyHostToDevice));
  k<<<2, 32>>>(t);
  CK(cudaFree(t));
  CK(cudaDeviceSynchronize());
}
