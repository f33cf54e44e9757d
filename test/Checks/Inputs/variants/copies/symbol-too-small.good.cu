// Fixed: a 7 x 7 mask is copied into a 5 x 5 constant.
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
__constant__ float mask[7 * 7];
void set_mask(const float (&m)[49]) { CK(cudaMemcpyToSymbol(mask, m, sizeof m)); }
