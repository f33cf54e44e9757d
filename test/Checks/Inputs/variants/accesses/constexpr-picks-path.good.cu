// Correct: a trait picks the wide path only for types that allow it.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
__device__ void assign(T &d, const T &s) {
  if (sizeof(T) == 16 && alignof(T) >= 16)
    *(uint4 *)&d = *(const uint4 *)&s;
  else if constexpr (alignof(T) >= 4)
    for (unsigned i = 0; i < sizeof(T) / 4; ++i)
      ((int *)&d)[i] = ((const int *)&s)[i];
  else
    d = s;
}
struct Quad {
  float v[4];
};
struct Tag {
  char c[16];
};
__global__ void k(Quad *q, Tag *t, float4 *f) {
  Quad a = q[1];
  Tag b = t[1];
  assign(q[0], a);
  assign(t[0], b);
  assign(f[0], f[1]);
}
