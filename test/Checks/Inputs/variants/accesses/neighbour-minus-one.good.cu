// Fixed: a stencil reads its left neighbours as a vector one element back.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void diff(const float4 *in4, float4 *out) {
  const float *in = &in4->x;
  int i = 4 * (threadIdx.x + 1);
  float4 c = *(const float4 *)(in + i);
  float4 l = make_float4(in[i - 1], c.x, c.y, c.z);
  out[threadIdx.x] = make_float4(c.x - l.x, c.y - l.y, c.z - l.z, c.w - l.w);
}
