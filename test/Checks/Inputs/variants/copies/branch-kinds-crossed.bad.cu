// a run-time flag picks the allocator, and the kinds are crossed.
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
float *stage(const float *dev_src, size_t bytes, bool keep_on_gpu) {
  float *dst;
  if (keep_on_gpu)
    CK(cudaMalloc(&dst, bytes));
  else
    dst = (float *)malloc(bytes);
  cudaMemcpyKind kind = keep_on_gpu ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
  CK(cudaMemcpy(dst, dev_src, bytes, kind)); // BUG
  return dst;
}
