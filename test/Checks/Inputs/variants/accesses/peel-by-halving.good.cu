// Correct: a fill steps through 1, 2 and 4 bytes to reach an 8-byte boundary.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ void clear(char *p, int n) {
  if (n < 16) {
    while (n--)
      *p++ = 0;
    return;
  }
  if ((size_t)p & 1) {
    *p = 0;
    p += 1;
    n -= 1;
  }
  if ((size_t)p & 2) {
    *(short *)p = 0;
    p += 2;
    n -= 2;
  }
  if ((size_t)p & 4) {
    *(int *)p = 0;
    p += 4;
    n -= 4;
  }
  for (; n >= 8; n -= 8, p += 8)
    *(long long *)p = 0;
  while (n--)
    *p++ = 0;
}
__global__ void k(char *p, int n) { clear(p + threadIdx.x * n, n); }
