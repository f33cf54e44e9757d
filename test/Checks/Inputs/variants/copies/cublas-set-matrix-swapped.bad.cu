// cublasSetMatrix has its operands in memcpy's order.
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
#include <cublas_v2.h>
double *upload(const double *a, int m, int n) {
  double *d;
  CK(cudaMalloc(&d, sizeof(double) * m * n));
  cublasSetMatrix(m, n, sizeof(double), d, m, const_cast<double *>(a), m); // BUG
  return d;
}
