// Fixed: n elements are allocated and n bytes copied.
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
double *mirror(const double *h, size_t n) {
  double *d;
  CK(cudaMalloc(&d, n * sizeof(double)));
  CK(cudaMemcpy(d, h, n * sizeof(double), cudaMemcpyHostToDevice));
  return d;
}
