// A store tests for 16-byte and 8-byte alignment and then assumes 4 bytes, although half elements only promise 2.
#include <cuda_runtime.h>
#include <cuda_fp16.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

__device__ void put_eight(__half *at, uint4 bits) {
  const uintptr_t address = reinterpret_cast<uintptr_t>(at);
  const unsigned words[4] = {bits.x, bits.y, bits.z, bits.w};
  if (address % 16 == 0) {
    *reinterpret_cast<uint4 *>(at) = bits;
  } else if (address % 8 == 0) {
    *reinterpret_cast<uint2 *>(at) = make_uint2(bits.x, bits.y);
    *reinterpret_cast<uint2 *>(at + 4) = make_uint2(bits.z, bits.w);
  } else { // BUG
    for (int k = 0; k < 4; ++k)
      *reinterpret_cast<unsigned *>(at + 2 * k) = words[k]; // BUG
  }
}

__global__ void emit_features(__half *out, const uint4 *packed, int row_width) {
  put_eight(out + threadIdx.x * row_width, packed[threadIdx.x]); // BUG
}

int main() {
  const int row_width = 9;
  __half *out = nullptr;
  CHECK(cudaMalloc(&out, 32 * row_width * sizeof(__half)));
  CHECK(cudaMemset(out, 0, 32 * row_width * sizeof(__half)));
  uint4 *packed = nullptr;
  CHECK(cudaMalloc(&packed, 32 * sizeof(uint4)));
  CHECK(cudaMemset(packed, 0, 32 * sizeof(uint4)));
  emit_features<<<1, 32>>>(out, packed, row_width); // BUG
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
