// Fixed: the driver's download is given a runtime allocation as its host operand.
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
#include <cuda.h>
void *snapshot(CUdeviceptr src, size_t n, CUstream s) {
  void *copy;
  CK(cudaMalloc(&copy, n));
  cuMemcpyDtoDAsync((CUdeviceptr)copy, src, n, s);
  return copy;
}
