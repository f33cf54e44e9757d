// A scalar loop advances the pointer to a 16-byte boundary before the vector loop starts.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

__device__ float sum_range(const float *p, int count) {
  float sum = 0.0f;
  while (count > 0 && (reinterpret_cast<uintptr_t>(p) & 15) != 0) {
    sum += *p++;
    --count;
  }
  const float4 *quads = reinterpret_cast<const float4 *>(p);
  for (; count >= 4; count -= 4) {
    float4 q = *quads++;
    sum += q.x + q.y + q.z + q.w;
  }
  p = reinterpret_cast<const float *>(quads);
  while (count-- > 0)
    sum += *p++;
  return sum;
}

__global__ void segment_sums(const float *values, int length, float *sums) {
  sums[threadIdx.x] = sum_range(values + threadIdx.x * length, length);
}

int main() {
  float *values = nullptr;
  CHECK(cudaMalloc(&values, 32 * 23 * sizeof(float)));
  CHECK(cudaMemset(values, 0, 32 * 23 * sizeof(float)));
  float *sums = nullptr;
  CHECK(cudaMalloc(&sums, 32 * sizeof(float)));
  CHECK(cudaMemset(sums, 0, 32 * sizeof(float)));
  segment_sums<<<1, 32>>>(values, 23, sums);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
