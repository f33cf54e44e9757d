// a helper has two good callers and one that skips a header of one float.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ float sum4(const float *p) {
  float4 v = *(const float4 *)p; // BUG
  return v.x + v.y + v.z + v.w;
}
__global__ void a(const float4 *x, float *o) { *o = sum4(&x[threadIdx.x].x); }
__global__ void b(const float4 *x, float *o) { *o = sum4((const float *)x + 8); }
__global__ void c(const float4 *x, float *o) { *o = sum4((const float *)x + 1); } // BUG
