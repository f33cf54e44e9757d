// Correct: a kernel carries a host pointer as a tag and never follows it; vectors with their own allocator are pinned.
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
template <class T>
struct Pinned {
  using value_type = T;
  T *allocate(size_t n) {
    T *p;
    CK(cudaMallocHost(&p, n * sizeof(T)));
    return p;
  }
  void deallocate(T *p, size_t) { cudaFreeHost(p); }
};
__global__ void tag(void *cookie, void **slot, int *out) {
  *slot = cookie;
  out[0] = 1;
}
int run(void **slot) {
  int local;
  std::vector<int, Pinned<int>> v(4);
  tag<<<1, 1>>>(&local, slot, v.data());
  CK(cudaDeviceSynchronize());
  return v[0];
}
