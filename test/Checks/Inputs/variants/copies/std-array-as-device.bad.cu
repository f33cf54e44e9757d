// a std::array is the source of a device to device copy.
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
#include <array>
void set_shape(int64_t *meta, int64_t n, int64_t c, cudaStream_t s) {
  std::array<int64_t, 2> shape{n, c};
  CK(cudaMemcpyAsync(meta, shape.data(), sizeof shape, cudaMemcpyDeviceToDevice, s)); // BUG
  CK(cudaStreamSynchronize(s));
}
