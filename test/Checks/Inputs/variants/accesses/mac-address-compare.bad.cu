// six-byte addresses in a struct are compared as a word and a half.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Mac {
  uint8_t b[6];
};
__host__ __device__ inline bool operator==(const Mac &l, const Mac &r) {
  return *(const uint32_t *)l.b == *(const uint32_t *)r.b && *(const uint16_t *)(l.b + 4) == *(const uint16_t *)(r.b + 4); // BUG
}
__global__ void match(const Mac *table, Mac wanted, int *hit) {
  if (table[threadIdx.x] == wanted)
    *hit = threadIdx.x;
} // BUG
