// Fixed: cudaMemcpy is given a __device__ array by name.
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
__device__ float bias[32];
void set(const float *h) {
  CK(cudaMemcpyToSymbol(bias, h, 32 * sizeof(float)));
}
