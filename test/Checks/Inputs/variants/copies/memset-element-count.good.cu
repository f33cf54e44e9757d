// Fixed: cudaMemset clears rows * cols bytes of a float matrix.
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
struct Matrix {
  float *p;
  int rows, cols;
  Matrix(int r, int c) : rows(r), cols(c) {
    CK(cudaMalloc(&p, sizeof(float) * rows * cols));
    CK(cudaMemset(p, 0, sizeof(float) * rows * cols));
  }
};
Matrix zeros(int r, int c) { return Matrix(r, c); }
