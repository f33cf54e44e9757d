// a carver class rounds sections to 8 and hands out float4.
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
    at = (at + 7) / 8 * 8;
    T *p = reinterpret_cast<T *>(base + at); // BUG
    at += n * sizeof(T);
    return p; // BUG
  }
};
__global__ void neighbours(const float4 *pos, int n, float4 *out) {
  extern __shared__ float4 raw[];
  Carver c(raw);
  short *kind = c.next<short>(n);
  float4 *cache = c.next<float4>(n); // BUG
  kind[threadIdx.x] = threadIdx.x;
  cache[threadIdx.x] = pos[threadIdx.x]; // BUG
  __syncthreads();
  out[threadIdx.x] = cache[kind[n - 1 - threadIdx.x]]; // BUG
}
