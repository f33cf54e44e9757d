// Correct: a softmax row steps back to the boundary before it and masks the extra elements.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ float row_max(const float *data, int size) {
  int shift = ((uint64_t)data % 16) / sizeof(float);
  float m = -1e30f;
  data -= shift;
  size += shift;
  for (int i = threadIdx.x; i < size / 4; i += blockDim.x) {
    float4 v = reinterpret_cast<const float4 *>(data)[i];
    const float e[4] = {v.x, v.y, v.z, v.w};
    for (int k = 0; k < 4; ++k)
      if (4 * i + k >= shift)
        m = fmaxf(m, e[k]);
  }
  for (int i = max(size - size % 4, shift) + threadIdx.x; i < size; i += blockDim.x)
    m = fmaxf(m, data[i]);
  return m;
}
__global__ void k(const float *x, int classes, float *o) { o[blockIdx.x * blockDim.x + threadIdx.x] = row_max(x + blockIdx.x * classes, classes); }
