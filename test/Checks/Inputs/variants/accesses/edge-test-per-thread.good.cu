// Fixed: a transposing kernel loads float4 unless the four run past the row, for any width.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void load_tile(const float *a, float4 *out, int height, int width) {
  int r = blockIdx.y, c = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  if (r >= height || c >= width)
    return;
  float4 v = {};
  if (width % 4 == 0) {
    v = *reinterpret_cast<const float4 *>(&a[r * width + c]);
  } else {
    v.x = a[r * width + c];
    if (c + 1 < width)
      v.y = a[r * width + c + 1];
    if (c + 2 < width)
      v.z = a[r * width + c + 2];
    if (c + 3 < width)
      v.w = a[r * width + c + 3];
  }
  out[r * gridDim.x * blockDim.x + c / 4] = v;
}
