// ldmatrix reads rows padded by two halves.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define SKEW 2
__global__ void k(unsigned *o) {
  __shared__ alignas(16) unsigned short a[16][16 + SKEW];
  a[threadIdx.x % 16][threadIdx.x / 16] = 1;
  __syncwarp();
  unsigned r0, r1, r2, r3, addr = __cvta_generic_to_shared(&a[threadIdx.x % 16][threadIdx.x / 16 * 8]);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];" : "=r"(r0), "=r"(r1), "=r"(r2), "=r"(r3) : "r"(addr)); // BUG
  o[threadIdx.x] = r0 ^ r1 ^ r2 ^ r3;
}
