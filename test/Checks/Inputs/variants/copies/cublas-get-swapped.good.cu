// Fixed: cublasGetVector has its host and device operands swapped.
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
#include <vector>
std::vector<float> scaled(cublasHandle_t h, std::vector<float> x, float a) {
  int n = x.size();
  float *d;
  CK(cudaMalloc(&d, n * sizeof(float)));
  cublasSetVector(n, sizeof(float), x.data(), 1, d, 1);
  cublasSscal(h, n, &a, d, 1);
  cublasGetVector(n, sizeof(float), d, 1, x.data(), 1);
  CK(cudaFree(d));
  return x;
}
