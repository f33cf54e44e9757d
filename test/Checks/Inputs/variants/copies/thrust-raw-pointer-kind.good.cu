// Fixed: the storage of a device_vector is the source of an upload.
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
#include <thrust/device_vector.h>
void fetch(const thrust::device_vector<int> &d, int *out) {
  CK(cudaMemcpy(out, thrust::raw_pointer_cast(d.data()), d.size() * sizeof(int), cudaMemcpyDeviceToHost));
}
