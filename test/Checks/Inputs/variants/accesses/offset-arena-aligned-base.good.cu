// Correct: an arena rounds offsets from a base that it allocated itself.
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
class DeviceArena {
  char *base_ = nullptr;
  size_t used_ = 0;

public:
  explicit DeviceArena(size_t n) { CK(cudaMalloc(&base_, n)); }
  void *take(size_t n, size_t a) {
    size_t at = (used_ + a - 1) & ~(a - 1);
    used_ = at + n;
    return base_ + at;
  }
  template <class T>
  T *array(size_t n) { return static_cast<T *>(take(n * sizeof(T), alignof(T))); }
};
__global__ void k(char *c, float4 *v) {
  c[threadIdx.x] = 0;
  v[threadIdx.x] = {};
}
void run(int n) {
  DeviceArena a(n * 17 + 16);
  char *c = a.array<char>(n);
  float4 *v = a.array<float4>(n);
  k<<<1, n>>>(c, v);
}
