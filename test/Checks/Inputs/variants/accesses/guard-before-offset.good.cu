// Fixed: the guard tests the base, and an unknown offset is added afterwards.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void append(float *log, int start, const float4 *items) {
  if (reinterpret_cast<uintptr_t>(log + start) % 16 == 0) {
    reinterpret_cast<float4 *>(log + start)[threadIdx.x] = items[threadIdx.x];
  } else {
    float4 v = items[threadIdx.x];
    float *p = log + start + 4 * threadIdx.x;
    p[0] = v.x;
    p[1] = v.y;
    p[2] = v.z;
    p[3] = v.w;
  }
}
