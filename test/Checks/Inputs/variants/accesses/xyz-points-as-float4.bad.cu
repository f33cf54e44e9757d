// points of three floats are fetched by __ldg as float4.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void lengths(const float *xyz, float *len, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float4 p = __ldg(reinterpret_cast<const float4 *>(xyz + i * 3)); // BUG
  len[i] = norm3df(p.x, p.y, p.z);
}
