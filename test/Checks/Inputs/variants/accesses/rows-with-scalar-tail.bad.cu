// rows at row * cols are read as float4 although a tail handles any cols.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void row_sum(const float *__restrict__ x, float *out, int cols) {
  const float *row = x + (size_t)blockIdx.x * cols;
  float s = 0;
  int vec = cols / 4;
  const float4 *r4 = reinterpret_cast<const float4 *>(row); // BUG
  for (int i = threadIdx.x; i < vec; i += blockDim.x) {
    float4 v = r4[i];
    s += v.x + v.y + v.z + v.w; // BUG
  }
  for (int i = vec * 4 + threadIdx.x; i < cols; i += blockDim.x)
    s += row[i];
  atomicAdd(out + blockIdx.x, s);
}
