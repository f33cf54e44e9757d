// Fixed: a fragment class with a plain array member is loaded through a vector type of its size.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <int Bytes>
struct Chunk;
template <>
struct Chunk<8> {
  using type = uint2;
};
template <>
struct Chunk<16> {
  using type = uint4;
};
template <class T, int N>
struct alignas(sizeof(T) * N) Fragment {
  T v[N];
  using C = typename Chunk<sizeof(T) * N>::type;
  __device__ void load(const T *p) { *reinterpret_cast<C *>(this) = *reinterpret_cast<const C *>(p); }
  __device__ T sum() const {
    T s = 0;
    for (T x : v)
      s += x;
    return s;
  }
};
__global__ void k(const short *x, short *y) {
  Fragment<short, 8> f;
  f.load(x + threadIdx.x * 8);
  y[threadIdx.x] = f.sum();
}
