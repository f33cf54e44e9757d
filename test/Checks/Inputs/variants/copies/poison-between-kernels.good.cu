// Correct: a test poisons the output between two kernels and reads the poison's value on the host.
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
__global__ void v1(float *o) { o[threadIdx.x] = 1; }
__global__ void v2(float *o) { o[threadIdx.x] = 2; }
bool test(int n) {
  std::vector<float> poison(n, -1.f), got(n);
  float *d;
  CK(cudaMalloc(&d, n * 4));
  v1<<<1, n>>>(d);
  CK(cudaMemcpy(d, poison.data(), n * 4, cudaMemcpyDefault));
  v2<<<1, n>>>(d);
  CK(cudaMemcpy(got.data(), d, n * 4, cudaMemcpyDefault));
  CK(cudaFree(d));
  return got[0] != poison[0];
}
