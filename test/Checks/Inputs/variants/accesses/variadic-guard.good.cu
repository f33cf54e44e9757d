// Correct: a fold expression tests every operand.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <size_t N, class... P>
__host__ __device__ bool all_aligned(const P *...p) { return ((reinterpret_cast<uintptr_t>(p) % N == 0) && ...); }
__global__ void k(const char *a, const char *b, char *c) {
  int i = threadIdx.x;
  if (all_aligned<4>(a, b, c))
    ((unsigned *)c)[i] = __vadd4(((const unsigned *)a)[i], ((const unsigned *)b)[i]);
  else
    for (int j = 4 * i; j < 4 * i + 4; ++j)
      c[j] = a[j] + b[j];
}
