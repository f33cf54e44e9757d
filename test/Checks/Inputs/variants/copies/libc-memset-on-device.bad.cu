// the C library clears device memory.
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
struct Histogram {
  unsigned *bins;
  Histogram() { CK(cudaMalloc(&bins, 256 * sizeof(unsigned))); }
  void reset();
};
void Histogram::reset() { std::memset(bins, 0, 256 * sizeof(unsigned)); } // BUG
