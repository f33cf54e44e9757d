// Fixed: an aligned struct has its word array at offset 4, and 64-bit code works on it.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct alignas(16) Sponge {
  uint32_t lanes[50];
  uint32_t used;
  __host__ __device__ void absorb(const uint64_t *in, int n) {
    uint64_t *s = (uint64_t *)lanes;
    for (int i = 0; i < n; ++i)
      s[i] ^= in[i];
    used += n;
  }
};
__global__ void run(Sponge *s, const uint64_t *in) { s[threadIdx.x].absorb(in, 17); }
