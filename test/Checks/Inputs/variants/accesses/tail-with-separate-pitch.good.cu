// Correct: rows have a tail on their width, but lie a separate padded pitch apart.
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
__global__ void k(float *m, int width, int ld) {
  float *row = m + blockIdx.x * ld;
  int c = threadIdx.x * 4;
  if (c + 4 <= width)
    *reinterpret_cast<float4 *>(row + c) = make_float4(1, 1, 1, 1);
  else
    for (; c < width; ++c)
      row[c] = 1;
}
float *ones(int rows, int width) {
  int ld = width % 4 ? width + 4 - width % 4 : width;
  float *m;
  CK(cudaMalloc(&m, sizeof(float) * rows * ld));
  k<<<rows, ld / 4>>>(m, width, ld);
  return m;
}
