// Fixed: one copying lambda serves the upload and the download.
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
__global__ void twice(float *x) { x[threadIdx.x] *= 2; }
void process(std::vector<float> &v) {
  size_t bytes = v.size() * sizeof(float);
  float *d;
  CK(cudaMalloc(&d, bytes));
  auto copy = [&](void *to, const void *from, cudaMemcpyKind k = cudaMemcpyHostToDevice) { CK(cudaMemcpy(to, from, bytes, k)); };
  copy(d, v.data());
  twice<<<1, v.size()>>>(d);
  copy(v.data(), d, cudaMemcpyDeviceToHost);
  CK(cudaFree(d));
}
