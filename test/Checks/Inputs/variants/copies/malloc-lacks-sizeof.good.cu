// Fixed: the allocation counts elements and the copy counts bytes.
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
float *weights(const float *h, int in, int out) {
  float *d;
  CK(cudaMalloc(&d, in * out * sizeof(float)));
  CK(cudaMemcpy(d, h, in * out * sizeof(float), cudaMemcpyHostToDevice));
  return d;
}
