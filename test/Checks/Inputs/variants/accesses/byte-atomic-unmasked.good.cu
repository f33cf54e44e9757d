// Fixed: a byte-wide atomic is built on a word without rounding the address down.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void atomic_or_byte(uint8_t *p, uint8_t v) {
  size_t lane = (size_t)p & 3;
  unsigned *word = (unsigned *)(p - lane);
  atomicOr(word, unsigned(v) << 8 * lane);
}
__global__ void visit(uint8_t *seen, const int *node) { atomic_or_byte(seen + node[threadIdx.x], 1); }
