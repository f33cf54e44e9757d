// The wide copy path checks the source address and then also stores wide to a destination it never checked.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename T, int N>
struct alignas(sizeof(T) * N) Bundle {
  T item[N];
};

template <int N, typename T>
__device__ void copy_span(T *to, const T *from, int count) {
  using Wide = Bundle<T, N>;
  const bool fast = reinterpret_cast<uintptr_t>(from) % sizeof(Wide) == 0; // BUG
  int done = 0;
  if (fast) {
    const Wide *wide_from = reinterpret_cast<const Wide *>(from);
    Wide *wide_to = reinterpret_cast<Wide *>(to); // BUG
    for (int i = threadIdx.x; i < count / N; i += blockDim.x)
      wide_to[i] = wide_from[i]; // BUG
    done = count / N * N;
  }
  for (int i = done + threadIdx.x; i < count; i += blockDim.x)
    to[i] = from[i];
}

__global__ void append_rows(uint16_t *cache, const uint16_t *fresh, int first_slot, int width) {
  copy_span<8>(cache + (first_slot + blockIdx.x) * width, fresh + blockIdx.x * width, width); // BUG
}

int main() {
  const int width = 42;
  uint16_t *cache = nullptr;
  CHECK(cudaMalloc(&cache, 8 * width * sizeof(uint16_t)));
  CHECK(cudaMemset(cache, 0, 8 * width * sizeof(uint16_t)));
  uint16_t *fresh = nullptr;
  CHECK(cudaMalloc(&fresh, 2 * width * sizeof(uint16_t)));
  CHECK(cudaMemset(fresh, 0, 2 * width * sizeof(uint16_t)));
  append_rows<<<2, 32>>>(cache, fresh, 1, width); // BUG
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
