// rows of a 1023-wide matrix are read as float2.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
static const int W = 1023;
__global__ void k(const float (*m)[W], float *o) {
  float2 v = reinterpret_cast<const float2 *>(m[blockIdx.x])[threadIdx.x]; // BUG
  o[blockIdx.x * 511 + threadIdx.x] = v.x - v.y;
}
void run(const float (*m)[W], float *o) { k<<<100, 511>>>(m, o); }
