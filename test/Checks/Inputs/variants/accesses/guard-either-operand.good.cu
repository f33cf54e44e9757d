// Fixed: the guard accepts when either pointer is aligned.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
void xor_into(unsigned char *a, const unsigned char *b, size_t n) {
  size_t i = 0;
  if (!((uintptr_t)a & 7) && !((uintptr_t)b & 7))
    for (; i + 8 <= n; i += 8)
      *(uint64_t *)(a + i) ^= *(const uint64_t *)(b + i);
  for (; i < n; ++i)
    a[i] ^= b[i];
}
