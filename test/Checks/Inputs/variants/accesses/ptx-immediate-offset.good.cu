// Fixed: an inline store adds an immediate offset that is not a multiple of its width.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(uint4 *rec, unsigned a, unsigned b) {
  asm volatile("st.global.v2.u32 [%0+8], {%1, %2};" ::"l"(rec + threadIdx.x), "r"(a), "r"(b) : "memory");
}
