// Fixed: each warp has a slice of doubles and one int, and slices follow each other unrounded.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
constexpr int kItems = 32;
constexpr int kSlice = kItems * sizeof(double) + sizeof(double);
__global__ void k(const double *x, double *y) {
  extern __shared__ uint8_t slices[];
  uint8_t *mine = &slices[(threadIdx.x >> 5) * kSlice];
  double *items = (double *)mine;
  int *count = (int *)(items + kItems);
  items[threadIdx.x & 31] = x[threadIdx.x];
  *count = 31;
  __syncwarp();
  y[threadIdx.x] = items[*count];
}
