// Correct: launchers reject bad pointers by a return, a macro and an exception.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#define REQUIRE(c)                     \
  do {                                 \
    if (!(c))                          \
      throw std::invalid_argument(#c); \
  } while (0)
__global__ void k(const uint8_t *s, uint8_t *d, size_t pitch) {
  ((uint4 *)(d + blockIdx.x * pitch))[threadIdx.x] = ((const uint4 *)(s + blockIdx.x * pitch))[threadIdx.x];
}
int one(const uint8_t *s, uint8_t *d, size_t pitch, int rows) {
  if (((uintptr_t)s | (uintptr_t)d | pitch) & 15)
    return -1;
  k<<<rows, 32>>>(s, d, pitch);
  return 0;
}
static void need16(const void *p) { REQUIRE(reinterpret_cast<uintptr_t>(p) % 16 == 0); }
void two(const uint8_t *s, uint8_t *d, size_t pitch, int rows) {
  need16(s);
  need16(d);
  REQUIRE(pitch % 16 == 0);
  k<<<rows, 32>>>(s, d, pitch);
}
