// Fixed: the upload runs from fresh device memory over the host's input.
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
__global__ void use(const float *w, float *o) { o[threadIdx.x] = w[threadIdx.x]; }
void apply(float *out, int n) {
  std::vector<float> w(n);
  for (int i = 0; i < n; ++i)
    w[i] = 1.f / (i + 1);
  float *dw;
  CK(cudaMalloc(&dw, n * sizeof(float)));
  CK(cudaMemcpy(dw, w.data(), n * sizeof(float), cudaMemcpyHostToDevice));
  use<<<1, n>>>(dw, out);
  CK(cudaFree(dw));
}
