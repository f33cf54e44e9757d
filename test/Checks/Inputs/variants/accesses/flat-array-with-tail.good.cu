// Correct: a flat array has a scalar tail, and no rows.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void scale(float *x, size_t n, float k) {
  size_t t = blockIdx.x * (size_t)blockDim.x + threadIdx.x, step = gridDim.x * (size_t)blockDim.x;
  for (size_t i = t; i < n / 4; i += step) {
    float4 v = ((float4 *)x)[i];
    v.x *= k;
    v.y *= k;
    v.z *= k;
    v.w *= k;
    ((float4 *)x)[i] = v;
  }
  if (t < n % 4)
    x[n - 1 - t] *= k;
}
