// a search compares eight bytes at every position.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct StringView {
  const char *p;
  int n;
  __host__ __device__ uint64_t word_at(int i) const {
    return *static_cast<const uint64_t *>(static_cast<const void *>(p + i)); // BUG
  }
};
__global__ void find(StringView s, uint64_t needle, int *hit) {
  for (int i = threadIdx.x; i + 8 <= s.n; i += blockDim.x)
    if (s.word_at(i) == needle)
      atomicMin(hit, i); // BUG
}
