// Fixed: the guard finds the two pointers equally misaligned and skips the peel.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
void copy(char *d, const char *s, size_t n) {
  if ((((uintptr_t)d ^ (uintptr_t)s) & 7) == 0) {
    if (((uintptr_t)d & 7) == 0 && ((uintptr_t)s & 7) == 0)
      for (; n >= 8; n -= 8, d += 8, s += 8)
        *(long *)d = *(const long *)s;
  }
  while (n--)
    *d++ = *s++;
}
