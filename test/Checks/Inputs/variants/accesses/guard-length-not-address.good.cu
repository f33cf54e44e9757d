// Fixed: a byte copy picks int4 from the length alone.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void copy_bytes(void *dst, const void *src, size_t n) {
  if ((n | (size_t)dst | (size_t)src) % 16 == 0) {
    for (size_t i = threadIdx.x; i < n / 16; i += blockDim.x)
      ((int4 *)dst)[i] = ((const int4 *)src)[i];
  } else {
    for (size_t i = threadIdx.x; i < n; i += blockDim.x)
      ((char *)dst)[i] = ((const char *)src)[i];
  }
}
__global__ void gather(char *out, const char *in, const size_t *from, const size_t *to, const size_t *len) {
  copy_bytes(out + to[blockIdx.x], in + from[blockIdx.x], len[blockIdx.x]);
}
