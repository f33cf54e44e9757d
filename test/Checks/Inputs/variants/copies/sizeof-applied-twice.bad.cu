// a byte count is multiplied by the element size again.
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
std::vector<int> get(const int *d, int n) {
  std::vector<int> h(n);
  const size_t size = n * sizeof(int);
  CK(cudaMemcpy(h.data(), d, size * sizeof(int), cudaMemcpyDeviceToHost)); // BUG
  return h;
}
