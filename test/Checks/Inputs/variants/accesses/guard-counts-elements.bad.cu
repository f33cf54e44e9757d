// the guard takes the address modulo the number of lanes, not of bytes.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T, int N>
struct alignas(sizeof(T) * N) Pack {
  T e[N];
};
template <class T, int N>
__device__ void fill(T *p, T v) {
  if (reinterpret_cast<size_t>(p) % N == 0) { // BUG
    Pack<T, N> k;
    for (T &e : k.e)
      e = v;
    *reinterpret_cast<Pack<T, N> *>(p) = k; // BUG
  } else
    for (int i = 0; i < N; ++i)
      p[i] = v;
}
__global__ void k(int *p, int off) { fill<int, 4>(p + off + 4 * threadIdx.x, 7); }
