// the count is multiplied by the size of the pointer, not of the element.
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
short *samples(const short *h, size_t n) {
  short *d;
  CK(cudaMalloc(&d, n * sizeof(*d)));
  CK(cudaMemcpy(d, h, n * sizeof(d), cudaMemcpyHostToDevice)); // BUG
  return d;
}
