// Fixed: a vector is cleared and then downloaded into.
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
void results(const float *d, int n, std::vector<float> &out) {
  out.clear();
  out.insert(out.end(), n, 0.f);
  CK(cudaMemcpy(out.data(), d, n * sizeof(float), cudaMemcpyDeviceToHost));
}
