// Fixed: three-byte pixels are read as uchar4.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void gray(const uint8_t *rgb, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  uchar3 p = *(const uchar3 *)(rgb + 3 * i);
  out[i] = .3f * p.x + .6f * p.y + .1f * p.z;
}
