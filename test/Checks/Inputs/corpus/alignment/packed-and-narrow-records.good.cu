// Odd-sized records are read only by packed member access, by memcpy, or through types no more aligned than the record.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

struct __attribute__((packed)) WireRecord {
  uint8_t tag;
  uint32_t value;
};

struct QuantBlock {
  uint16_t scale;
  uint8_t codes[16];
};

__device__ uint32_t four_codes(const QuantBlock &b, int group) {
  const uint16_t *halves = reinterpret_cast<const uint16_t *>(b.codes);
  return halves[2 * group] | uint32_t(halves[2 * group + 1]) << 16;
}

__global__ void decode(const uint8_t *stream, const QuantBlock *blocks, const float *xyz, float *out) {
  const int i = threadIdx.x;
  const WireRecord *record = reinterpret_cast<const WireRecord *>(stream + i * sizeof(WireRecord));
  uint32_t copied;
  memcpy(&copied, stream + i * sizeof(WireRecord) + 1, sizeof(copied));
  const float3 point = *reinterpret_cast<const float3 *>(xyz + 3 * i);
  out[i] = record->value + copied + four_codes(blocks[i], i % 4) + point.x + point.y + point.z;
}

int main() {
  uint8_t *stream = nullptr;
  CHECK(cudaMalloc(&stream, 32 * sizeof(WireRecord)));
  CHECK(cudaMemset(stream, 0, 32 * sizeof(WireRecord)));
  QuantBlock *blocks = nullptr;
  CHECK(cudaMalloc(&blocks, 32 * sizeof(QuantBlock)));
  CHECK(cudaMemset(blocks, 0, 32 * sizeof(QuantBlock)));
  float *xyz = nullptr;
  CHECK(cudaMalloc(&xyz, 96 * sizeof(float)));
  CHECK(cudaMemset(xyz, 0, 96 * sizeof(float)));
  float *out = nullptr;
  CHECK(cudaMalloc(&out, 32 * sizeof(float)));
  CHECK(cudaMemset(out, 0, 32 * sizeof(float)));
  decode<<<1, 32>>>(stream, blocks, xyz, out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
