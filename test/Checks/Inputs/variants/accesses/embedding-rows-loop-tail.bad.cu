// an embedding row chosen by index is copied by double2, and a second loop takes the rest.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void embed(const double *table, const int *ids, double *out, int dim) {
  const double *src = table + (long)ids[blockIdx.x] * dim;
  double *dst = out + (long)blockIdx.x * dim;
  int d = 0;
  for (; d + 1 < dim; d += 2)
    *(double2 *)&dst[d] = *(const double2 *)&src[d]; // BUG
  for (; d < dim; ++d)
    dst[d] = src[d];
}
