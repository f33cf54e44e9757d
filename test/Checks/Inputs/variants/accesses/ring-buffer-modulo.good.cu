// Correct: a ring of 48-byte records wraps by modulo.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ __align__(16) char ring[48 * 100];
__global__ void k(int n, int4 v) {
  unsigned at = 0;
  for (int i = 0; i < n; ++i) {
    *(int4 *)&ring[at + 16 * (threadIdx.x % 3)] = v;
    at = (at + 48) % sizeof ring;
  }
}
