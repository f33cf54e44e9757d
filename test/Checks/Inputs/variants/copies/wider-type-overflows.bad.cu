// floats are allocated and doubles copied.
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
std::vector<float> fetch(const void *dev, int n) {
  std::vector<float> h(n);
  CK(cudaMemcpy(h.data(), dev, n * sizeof(double), cudaMemcpyDeviceToHost)); // BUG
  return h;
}
