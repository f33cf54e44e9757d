// Correct: device buffers are written by cuBLAS and by cudaLaunchKernel before their download.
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
__global__ void k(float *o) { o[threadIdx.x] = 1; }
float run(cublasHandle_t h, const float *x) {
  float host[64], *a, *b;
  for (float &v : host)
    v = 5;
  CK(cudaMalloc(&a, sizeof host));
  CK(cudaMalloc(&b, sizeof host));
  cublasScopy(h, 64, x, 1, a, 1);
  CK(cudaMemcpy(host, a, sizeof host, cudaMemcpyDeviceToHost));
  float r = host[0];
  host[1] = 0;
  void *args[] = {&b};
  CK(cudaLaunchKernel((void *)k, 1, 64, args));
  CK(cudaMemcpy(host, b, sizeof host, cudaMemcpyDeviceToHost));
  return r + host[1];
}
