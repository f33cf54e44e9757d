// Fixed: a plain unique_ptr owns pinned memory.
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
#include <memory>
void fill(float *, int);
void run(int n) {
  float *raw;
  CK(cudaMallocHost(&raw, n * sizeof(float)));
  std::unique_ptr<float[], decltype(&cudaFreeHost)> owner(raw, cudaFreeHost);
  fill(owner.get(), n);
}
