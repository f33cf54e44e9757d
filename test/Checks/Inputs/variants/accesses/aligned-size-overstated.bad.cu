// memcpy_async promises 16 for blocks of 50 floats.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
namespace cg = cooperative_groups;
__global__ void features(const float *all, float *out) {
  __shared__ __align__(16) float f[50];
  auto block = cg::this_thread_block();
  cg::memcpy_async(block, f, all + blockIdx.x * 50, cuda::aligned_size_t<16>(sizeof f)); // BUG
  cg::wait(block);
  out[blockIdx.x] = f[threadIdx.x % 50];
}
