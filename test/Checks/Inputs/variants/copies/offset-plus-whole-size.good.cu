// Fixed: a copy to the second half has the size of the whole.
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
float *join(const float *a, const float *b) {
  const int N = 512;
  float *d;
  CK(cudaMalloc(&d, 2 * N * sizeof(float)));
  CK(cudaMemcpy(d, a, N * sizeof(float), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(d + N, b, N * sizeof(float), cudaMemcpyHostToDevice));
  return d;
}
