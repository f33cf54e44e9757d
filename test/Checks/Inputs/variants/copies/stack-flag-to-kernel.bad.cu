// a kernel writes through the address of a host local.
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
__global__ void any_nan(const float *x, bool *flag) {
  if (isnan(x[threadIdx.x]))
    *flag = true; // BUG
}
bool has_nan(const float *x, int n) {
  bool local = false, *flag = &local;
  any_nan<<<1, n>>>(x, flag); // BUG
  CK(cudaDeviceSynchronize());
  return *flag;
}
