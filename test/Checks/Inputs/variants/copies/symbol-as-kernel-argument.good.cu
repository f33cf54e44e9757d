// Fixed: the host passes a __device__ array to a kernel by its name.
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
__device__ float lut[256];
__global__ void build(float *t) { t[threadIdx.x] = threadIdx.x / 255.f; }
void init() {
  void *p;
  CK(cudaGetSymbolAddress(&p, lut));
  build<<<1, 256>>>(static_cast<float *>(p));
}
