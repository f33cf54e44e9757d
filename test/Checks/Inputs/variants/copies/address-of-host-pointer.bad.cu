// a download goes to the address of the host pointer.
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
float *get(const float *d, int n) {
  float *h = (float *)malloc(n * sizeof(float));
  CK(cudaMemcpy(&h, d, n * sizeof(float), cudaMemcpyDeviceToHost)); // BUG
  return h;
}
