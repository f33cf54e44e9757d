// Correct: the width is the lowest set bit of the operands.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class W>
__global__ void k(char *d, const char *s) { ((W *)d)[threadIdx.x] = ((const W *)s)[threadIdx.x]; }
void run(char *d, const char *s, size_t n) {
  size_t bits = (size_t)d | (size_t)s | n | 16;
  size_t width = bits & -bits;
  if (width == 16)
    k<int4><<<1, n / 16>>>(d, s);
  else if (width >= 4)
    k<int><<<1, n / 4>>>(d, s);
  else
    k<char><<<1, n>>>(d, s);
}
