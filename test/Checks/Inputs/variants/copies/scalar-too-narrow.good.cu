// Fixed: a 64-bit counter is downloaded into an int.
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
size_t count(const unsigned long long *d) {
  unsigned long long n = 0;
  CK(cudaMemcpy(&n, d, sizeof *d, cudaMemcpyDeviceToHost));
  return n;
}
