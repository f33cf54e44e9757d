// Fixed: inline cp.async writes to shared rows that are skewed by 8 bytes.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
__device__ __forceinline__ void cp16(void *smem, const void *gmem) {
  uint32_t s = static_cast<uint32_t>(__cvta_generic_to_shared(smem));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;\n" ::"r"(s), "l"(gmem));
}
__global__ void load(const uint4 *g, half *out) {
  __shared__ __align__(128) half tile[16][64 + 8];
  cp16(&tile[threadIdx.x / 8][threadIdx.x % 8 * 8], g + threadIdx.x);
  asm volatile("cp.async.wait_all;");
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x % 16][threadIdx.x / 16];
}
