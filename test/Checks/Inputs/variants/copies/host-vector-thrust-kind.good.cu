// Fixed: the storage of a host_vector is called device memory.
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
#include <thrust/host_vector.h>
void send(float *d, const thrust::host_vector<float> &h, cudaStream_t s) {
  CK(cudaMemcpy2DAsync(d, 64, &h[0], 40, 40, h.size() / 10, cudaMemcpyHostToDevice, s));
}
