// a shared_ptr owns device memory, and a slice of it is called host memory.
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
static std::shared_ptr<char> gpu_bytes(size_t n) {
  char *p = nullptr;
  CK(cudaMalloc(&p, n));
  return std::shared_ptr<char>(p, cudaFree);
}
std::shared_ptr<char> pack(const void *hdr, const void *body, size_t n) {
  auto buf = gpu_bytes(64 + n);
  CK(cudaMemcpy(buf.get(), hdr, 64, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(buf.get() + 64, body, n, cudaMemcpyDeviceToHost)); // BUG
  return buf;
}
