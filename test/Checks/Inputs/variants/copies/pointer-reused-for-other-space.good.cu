// Correct: one variable holds host memory, then device memory; two device buffers are swapped.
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
#include <utility>
__global__ void step(const float *a, float *b) { b[threadIdx.x] = a[threadIdx.x] + 1; }
float run(int n, int steps) {
  float *p = (float *)malloc(n * 4), *q;
  for (int i = 0; i < n; ++i)
    p[i] = i;
  float *host = p;
  CK(cudaMalloc(&p, n * 4));
  CK(cudaMalloc(&q, n * 4));
  CK(cudaMemcpy(p, host, n * 4, cudaMemcpyHostToDevice));
  for (int s = 0; s < steps; ++s) {
    step<<<1, n>>>(p, q);
    std::swap(p, q);
  }
  CK(cudaMemcpy(host, p, n * 4, cudaMemcpyDeviceToHost));
  CK(cudaFree(p));
  CK(cudaFree(q));
  p = host;
  float r = p[0];
  free(p);
  return r;
}
