// Fixed: a carver class rounds sections to 8 and hands out float4.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Carver {
  char *base;
  unsigned at;
  __device__ explicit Carver(void *p) : base(static_cast<char *>(p)), at(0) {}
  template <class T>
  __device__ T *next(unsigned n) {
    at = (at + alignof(T) - 1) / alignof(T) * alignof(T);
    T *p = reinterpret_cast<T *>(base + at);
    at += n * sizeof(T);
    return p;
  }
};
__global__ void neighbours(const float4 *pos, int n, float4 *out) {
  extern __shared__ float4 raw[];
  Carver c(raw);
  short *kind = c.next<short>(n);
  float4 *cache = c.next<float4>(n);
  kind[threadIdx.x] = threadIdx.x;
  cache[threadIdx.x] = pos[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = cache[kind[n - 1 - threadIdx.x]];
}
