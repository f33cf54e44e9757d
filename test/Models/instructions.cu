// Calls whose alignment is not in the type of their operands.
// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda_pipeline.h>
#include <mma.h>

using namespace nvcuda;

__global__ void pipeline(const float4 *in) {
  __shared__ float4 tile[32];
  __pipeline_memcpy_async(tile, &in->z, 8);
  __pipeline_memcpy_async(tile, &in->z, 16);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'z' is read by '__pipeline_memcpy_async', which requires 16, but is 8 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

__global__ void alignedSize(const float4 *in, cuda::barrier<cuda::thread_scope_block> &barrier) {
  __shared__ float4 tile[32];
  cuda::memcpy_async(&tile->x, &in->y, 64, barrier);
  cuda::memcpy_async(&tile->x, &in->y, cuda::aligned_size_t<4>(64), barrier);
  cuda::memcpy_async(&tile->x, &in->y, cuda::aligned_size_t<16>(64), barrier);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'y' is read by 'memcpy_async', which requires 16, but is 4 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

__global__ void oddSize(const float4 *in, int n, cuda::barrier<cuda::thread_scope_block> &barrier) {
  __shared__ float4 tile[32];
  cuda::memcpy_async(&tile->x, &in->x, cuda::aligned_size_t<16>(n), barrier);
  cuda::memcpy_async(&tile->x, &in->x, cuda::aligned_size_t<16>(40), barrier);
  // CHECK: :[[@LINE-1]]:3: warning: size is used by 'memcpy_async', which requires 16, but is 8 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

__global__ void groupCopy(const float4 *in) {
  __shared__ float4 tile[32];
  auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, &tile->x, &in->x, cuda::aligned_size_t<16>(64));
  cooperative_groups::memcpy_async(block, &tile->z, &in->x, cuda::aligned_size_t<16>(64));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'z' is written by 'memcpy_async', which requires 16, but is 8 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

__global__ void matrixFragments() {
  __shared__ __align__(32) float tile[1024];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::load_matrix_sync(sums, tile + 8, 16, wmma::mem_row_major);
  wmma::load_matrix_sync(sums, tile + 4, 16, wmma::mem_row_major);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'tile' is read by 'load_matrix_sync', which requires 32, but is 16 bytes past a multiple of 32 [cuplumb-misaligned-access]
  wmma::store_matrix_sync(tile + 2, sums, 16, wmma::mem_row_major);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'tile' is written by 'store_matrix_sync', which requires 32, but is 8 bytes past a multiple of 32 [cuplumb-misaligned-access]
  wmma::store_matrix_sync(tile, sums, 17, wmma::mem_row_major);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'tile' is written by 'store_matrix_sync', which requires 16, but is 4 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

// A thread's share of an 8-bit matrix is small, and so is its alignment.
__global__ void byteFragments() {
  __shared__ __align__(32) unsigned char tile[1024];
  wmma::fragment<wmma::matrix_a, 16, 16, 16, unsigned char, wmma::row_major> left;
  wmma::load_matrix_sync(left, tile + 16, 32);
  wmma::load_matrix_sync(left, tile + 4, 32);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'tile' is read by 'load_matrix_sync', which requires 16, but is 4 bytes past a multiple of 16 [cuplumb-misaligned-access]
}
