// Fixed: in a derived class, a colour follows the base's three floats and is stored as float4.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct alignas(16) Base {
  float pos[3];
};
struct Vertex {
  float pos[3];
  float u;
  float rgba[4];
};
struct alignas(16) Mesh : Vertex {
  int material[4];
};
__global__ void paint(Mesh *m, float4 c) { reinterpret_cast<float4 &>(m[threadIdx.x].rgba) = c; }
