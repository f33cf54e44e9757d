// a union of narrow members is copied as a 64-bit word.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
union Rgba16 {
  uint16_t channel[4];
  struct {
    uint16_t r, g, b, a;
  } named;
};
__device__ uint64_t pack(uint16_t r, uint16_t g, uint16_t b) {
  Rgba16 p;
  p.named.r = r;
  p.named.g = g;
  p.named.b = b;
  p.named.a = 0xffff;
  return *(uint64_t *)&p; // BUG
}
__global__ void fill(uint64_t *img, uint16_t v) { img[threadIdx.x] = pack(v, v, v); }
