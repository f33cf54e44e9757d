// a constant table of words is read sixteen bytes at a time.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__constant__ uint32_t round_keys[44];
__global__ void add_key(uint4 *state, int round) {
  uint4 k = ((const uint4 *)round_keys)[round]; // BUG
  uint4 &s = state[threadIdx.x];
  s.x ^= k.x;
  s.y ^= k.y;
  s.z ^= k.z;
  s.w ^= k.w;
}
