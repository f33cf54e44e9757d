// The paired half atomic decides which neighbour to include from the element's actual address.
#include <cuda_runtime.h>
#include <cuda_fp16.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

__device__ void add_half(__half *base, int index, int count, __half value) {
  const __half zero = __float2half(0.0f);
  __half *target = base + index;
  const bool leads = reinterpret_cast<uintptr_t>(target) % sizeof(__half2) == 0;
  if (leads && index + 1 < count)
    atomicAdd(reinterpret_cast<__half2 *>(target), __halves2half2(value, zero));
  else if (!leads && index > 0)
    atomicAdd(reinterpret_cast<__half2 *>(target - 1), __halves2half2(zero, value));
  else
    atomicAdd(target, value);
}

__global__ void accumulate(__half *bins, int count) {
  add_half(bins, threadIdx.x % count, count, __float2half(1.0f));
}

int main() {
  __half *storage = nullptr;
  CHECK(cudaMalloc(&storage, 32 * sizeof(__half)));
  CHECK(cudaMemset(storage, 0, 32 * sizeof(__half)));
  __half *tail = storage + 3;
  accumulate<<<1, 64>>>(tail, 16);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
