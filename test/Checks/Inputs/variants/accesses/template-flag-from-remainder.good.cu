// Correct: the launcher picks the vector kernel only where the row length allows.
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
template <int V>
__global__ void k(float *x, int n) {
  float *row = x + blockIdx.x * n;
  int done = 0;
  if (V == 4) {
    for (int i = threadIdx.x; i < n / 4; i += blockDim.x)
      ((float4 *)row)[i] = float4{};
    done = n - n % 4;
  }
  for (int i = done + threadIdx.x; i < n; i += blockDim.x)
    row[i] = 0;
}
float *run(int rows, int n) {
  float *x;
  CK(cudaMalloc(&x, 4ul * rows * n));
  auto f = n % 4 ? 1 : 4;
  if (f == 4)
    k<4><<<rows, 64>>>(x, n);
  else
    k<1><<<rows, 64>>>(x, n);
  return x;
}
