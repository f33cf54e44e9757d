// a symbol is read into a stack variable as if that were device memory.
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
__device__ unsigned overflow_count;
bool overflowed() {
  unsigned n = 0;
  CK(cudaMemcpyFromSymbol(&n, overflow_count, sizeof n, 0, cudaMemcpyDeviceToDevice)); // BUG
  return n != 0;
}
