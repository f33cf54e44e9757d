// a warp shuffle of any type picks its word from the size of the type.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
template <class T>
__device__ T shuffle_down(T v, int d) {
  using W = std::conditional_t<sizeof(T) % 8 == 0, unsigned long long, std::conditional_t<sizeof(T) % 4 == 0, unsigned, unsigned char>>;
  T r;
  W *from = reinterpret_cast<W *>(&v); // BUG
  W *to = reinterpret_cast<W *>(&r);   // BUG
  for (unsigned i = 0; i < sizeof(T) / sizeof(W); ++i)
    to[i] = __shfl_down_sync(~0u, from[i], d); // BUG
  return r;
}
struct ArgMax {
  float value;
  int index;
};
__global__ void argmax(const float *x, int *best) {
  ArgMax m{x[threadIdx.x], (int)threadIdx.x};
  for (int d = 16; d; d /= 2) {
    ArgMax o = shuffle_down(m, d);
    if (o.value > m.value)
      m = o;
  }
  if (!threadIdx.x)
    *best = m.index;
}
