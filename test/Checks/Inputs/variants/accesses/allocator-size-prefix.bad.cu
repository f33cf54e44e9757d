// a wrapper keeps a 4-byte size before the block that it returns.
// clang-format off
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void *sized_malloc(unsigned n) {
  const int prefix = sizeof(unsigned);
  char *p = (char *)malloc(n + prefix);
  *(unsigned *)p = n;
  return p + prefix;  // BUG
}
__global__ void k(double **o, int n) { double *v = (double *)sized_malloc(n * 8); v[0] = 1; o[threadIdx.x] = v; }  // BUG
