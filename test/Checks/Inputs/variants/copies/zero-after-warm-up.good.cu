// Correct: the output of a warm-up launch is erased from a zeroed vector, which later takes the result.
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
#include <vector>
__global__ void acc(float *o) { o[threadIdx.x] += 1; }
float bench(int n) {
  std::vector<float> h(n);
  float *d;
  CK(cudaMalloc(&d, n * 4));
  CK(cudaMemset(d, 0, n * 4));
  acc<<<1, n>>>(d);
  CK(cudaMemcpy(d, h.data(), n * 4, cudaMemcpyHostToDevice));
  acc<<<1, n>>>(d);
  CK(cudaMemcpy(h.data(), d, n * 4, cudaMemcpyDeviceToHost));
  CK(cudaFree(d));
  return h[0];
}
