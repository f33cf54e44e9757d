// a device pool rounds sizes to 8 and serves 16-byte types.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ __align__(256) char heap[1 << 20];
__device__ unsigned top;
template <class T>
__device__ T *pool_new(unsigned n) {
  unsigned bytes = (n * sizeof(T) + 7u) & ~7u;
  return reinterpret_cast<T *>(heap + atomicAdd(&top, bytes)); // BUG
}
__global__ void grow(int n, float4 **out) {
  int *ids = pool_new<int>(n);
  float4 *pts = pool_new<float4>(n); // BUG
  ids[0] = n;
  pts[0] = make_float4(0, 0, 0, 1); // BUG
  out[threadIdx.x] = pts;
}
