// Every section offset is rounded up to its element's alignment, each time with a different common spelling.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

#define ALIGN_TO(value, boundary) (((value) + (boundary) - 1) & ~((boundary) - 1))

__device__ size_t by_division(size_t v, size_t m) { return (v + m - 1) / m * m; }
__device__ size_t by_remainder(size_t v, size_t m) { return v % m ? v + (m - v % m) : v; }
__device__ size_t by_shifts(size_t v) { return (v + 15) >> 4 << 4; }
__device__ size_t by_negation(size_t v, size_t m) { return v + (-v & (m - 1)); }
template <typename T>
__device__ T *next_for(void *p) {
  return reinterpret_cast<T *>((reinterpret_cast<uintptr_t>(p) + alignof(T) - 1) & -alignof(T));
}

__global__ void fill_sections(char *buffer, size_t gap) {
  size_t at = ALIGN_TO(gap, sizeof(double));
  *reinterpret_cast<double *>(buffer + at) = 1.0;
  at = by_division(at + 8 + gap, 16);
  *reinterpret_cast<float4 *>(buffer + at) = make_float4(1, 2, 3, 4);
  at = by_remainder(at + 16 + gap, 8);
  *reinterpret_cast<int2 *>(buffer + at) = make_int2(1, 2);
  at = by_shifts(at + 8 + gap);
  *reinterpret_cast<uint4 *>(buffer + at) = make_uint4(1, 2, 3, 4);
  at = by_negation(at + 16 + gap, 4);
  *reinterpret_cast<int *>(buffer + at) = 5;
  *next_for<double2>(buffer + at + 4 + gap) = make_double2(6.0, 7.0);
}

int main() {
  char *buffer = nullptr;
  CHECK(cudaMalloc(&buffer, 512));
  CHECK(cudaMemset(buffer, 0, 512));
  fill_sections<<<1, 1>>>(buffer, 13);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
