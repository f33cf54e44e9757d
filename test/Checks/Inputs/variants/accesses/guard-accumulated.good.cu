// Correct: a flag is accumulated over statements, and picks a kernel through a generic lambda.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class W>
__global__ void k(const unsigned char *s, unsigned char *d, size_t row) {
  reinterpret_cast<W *>(d + blockIdx.x * row)[threadIdx.x] = reinterpret_cast<const W *>(s + blockIdx.x * row)[threadIdx.x];
}
void run(const unsigned char *s, unsigned char *d, size_t row, int rows) {
  bool wide = true;
  wide &= (uintptr_t)s % 8 == 0;
  wide &= (uintptr_t)d % 8 == 0;
  if (row % 8)
    wide = false;
  auto go = [&](auto w) { k<decltype(w)><<<rows, row / sizeof(w)>>>(s, d, row); };
  if (wide)
    go(uint64_t{});
  else
    go(uint8_t{});
}
