// Correct: a cast pointer is only compared, subtracted or handed back as bytes.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ bool same(const char *a, const uint64_t *b) { return reinterpret_cast<const uint64_t *>(a) == b; }
__device__ const char *skip_words(const char *p, int n) { return reinterpret_cast<const char *>(reinterpret_cast<const uint32_t *>(p) + n); }
__global__ void k(const char *s, const uint64_t *w, char *o) {
  uint32_t v;
  memcpy(&v, reinterpret_cast<const char *>(reinterpret_cast<const uint32_t *>(s + 1)), 4);
  *o = same(s, w) + *skip_words(s + threadIdx.x, 3) + v;
}
