// a member of a static shared struct is reduced as doubles.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Smem {
  int count;
  float scratch[64];
};
template <class T>
__device__ T block_sum(T v, void *mem) {
  T *slot = static_cast<T *>(mem); // BUG
  slot[threadIdx.x] = v;
  __syncthreads(); // BUG
  T s = 0;
  for (int i = 0; i < 32; ++i)
    s += slot[i]; // BUG
  return s;
}
__global__ void k(const double *x, double *o) {
  __shared__ Smem s;
  s.count = 0;
  *o = block_sum(x[threadIdx.x], s.scratch) + s.count;
} // BUG
