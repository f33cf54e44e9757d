// Fixed: a host switch falls to 4-byte words for any address.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class W>
__global__ void fill(void *p, size_t bytes) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < bytes / sizeof(W))
    static_cast<W *>(p)[i] = W{};
}
void clear(uint8_t *p, size_t bytes) {
  switch ((reinterpret_cast<uintptr_t>(p) | bytes) % 16) {
  case 0:
    fill<uint4><<<64, 256>>>(p, bytes);
    break;
  case 8:
    fill<uint2><<<64, 256>>>(p, bytes);
    break;
  case 4:
  case 12:
    fill<uint32_t><<<64, 256>>>(p, bytes);
    break;
  default:
    fill<uint8_t><<<64, 256>>>(p, bytes);
  }
}
