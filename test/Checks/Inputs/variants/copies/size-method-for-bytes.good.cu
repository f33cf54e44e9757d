// Fixed: a wrapper takes bytes, and its caller passes a vector's size.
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
static void *to_device(const void *h, size_t bytes) {
  void *d;
  CK(cudaMalloc(&d, bytes));
  CK(cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice));
  return d;
}
const int64_t *indices(const std::vector<int64_t> &v) {
  return (const int64_t *)to_device(v.data(), v.size() * sizeof(int64_t));
}
