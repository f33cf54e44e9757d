// Fixed: a by-value kernel argument holds four floats that are read as a float4.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Camera {
  int id;
  alignas(16) float origin[4];
};
__device__ float4 as_vec(const float (&v)[4]) { return *reinterpret_cast<const float4 *>(v); }
__global__ void rays(Camera cam, float4 *out) {
  out[threadIdx.x] = as_vec(cam.origin);
}
