// Fixed: the values of a sparse row are read in pairs from the row's start, with a tail.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void spmv(const int *start, const float *val, float *y) {
  int b = start[threadIdx.x], e = start[threadIdx.x + 1];
  float s = 0;
  if ((b & 1) && b < e)
    s += val[b++];
  if (b % 2 == 0)
    for (; b + 2 <= e; b += 2) {
      float2 v = __ldg((const float2 *)(val + b));
      s += v.x + v.y;
    }
  if (b < e)
    s += val[b];
  y[threadIdx.x] = s;
}
