// Fixed: n offsets are allocated and n + 1 copied.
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
int *row_offsets(const int *h, int n) {
  int *d;
  CK(cudaMalloc(&d, (n + 1) * sizeof(int)));
  CK(cudaMemcpy(d, h, (n + 1) * sizeof(int), cudaMemcpyHostToDevice));
  return d;
}
