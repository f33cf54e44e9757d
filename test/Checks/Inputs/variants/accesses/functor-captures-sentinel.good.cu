// Fixed: a predicate object holds a sentinel after a flag, and hands it on as void.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct alignas(8) Id {
  uint16_t part[4];
};
__device__ inline bool equal8(const void *a, const void *b) { return *static_cast<const long long *>(a) == *static_cast<const long long *>(b); }
template <class K>
struct IsEmpty {
  bool invert;
  K sentinel;
  __device__ bool operator()(const K &k) const { return equal8(&k, &sentinel) != invert; }
};
template <class K, class P>
__global__ void count_if(const K *k, P p, int *n) {
  if (p(k[threadIdx.x]))
    atomicAdd(n, 1);
}
void count(const Id *k, Id s, int *n) { count_if<<<1, 64>>>(k, IsEmpty<Id>{false, s}, n); }
