// RUN: not cuplumb check --side=device %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_store.cuh>

__global__ void blocks(float4 *base) {
  float *data = &base->x, items[4];
  // This version tests the address of a load, and falls back.
  cub::BlockLoad<float, 32, 4, cub::BLOCK_LOAD_VECTORIZE>().Load(data + 1, items);
  cub::BlockStore<float, 32, 4, cub::BLOCK_STORE_DIRECT>().Store(data + 1, items);
  cub::BlockStore<float, 32, 4, cub::BLOCK_STORE_VECTORIZE>().Store(data + 4, items);
  cub::BlockStore<float, 32, 4, cub::BLOCK_STORE_VECTORIZE>().Store(data + blockIdx.x * 130, items);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: address in {{.*}} is written by 'StoreDirectBlockedVectorized', which requires 16, but is 8 bytes past a multiple of 16 when 'blockIdx.x' is 1
  cub::WarpStore<float, 4, cub::WARP_STORE_VECTORIZE>().Store(data + 2, items);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: address in {{.*}} is written by 'StoreDirectBlockedVectorized', which requires 16
}
