// the second rung of a ladder tests for 4 and moves 8.
// clang-format off
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void zero16(void *p) {
  auto a = reinterpret_cast<uintptr_t>(p);
  if (!(a & 15)) *static_cast<uint4 *>(p) = uint4{};
  else if (!(a & 3)) { static_cast<uint2 *>(p)[0] = uint2{}; static_cast<uint2 *>(p)[1] = uint2{}; }  // BUG
  else memset(p, 0, 16);
}
__global__ void k(void **p) { zero16(p[threadIdx.x]); }
