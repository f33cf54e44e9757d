// Correct: a shared tile is addressed in bytes with an xor swizzle on 16-byte chunks.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__device__ __forceinline__ int swizzle(int row, int chunk) { return row * 128 + ((chunk ^ (row & 7)) << 4); }
__device__ __forceinline__ unsigned swizzle_bytes(unsigned off) { return off ^ ((off & 0x380) >> 3); }
__global__ void k(const uint4 *in, uint4 *out) {
  __shared__ alignas(128) char tile[64 * 128];
  *reinterpret_cast<uint4 *>(tile + swizzle(threadIdx.x / 8, threadIdx.x % 8)) = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = *reinterpret_cast<uint4 *>(&tile[swizzle_bytes(threadIdx.x * 16)]);
}
