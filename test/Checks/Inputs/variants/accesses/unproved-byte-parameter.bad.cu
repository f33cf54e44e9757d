// a byte parameter is cast to doubles through an integer, with no proof.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void total(const char *column, int n, double *out) {
  const double *v = (const double *)(uintptr_t)column; // BUG
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    atomicAdd(out, v[i]); // BUG
}
