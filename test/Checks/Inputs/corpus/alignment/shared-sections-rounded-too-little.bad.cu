// Sections of dynamic shared memory are rounded to 8 bytes although one of them holds a 16-byte aligned type.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

constexpr unsigned kSectionGrain = 8; // BUG

struct alignas(16) Fixed128 {
  uint64_t low, high;
};

__host__ __device__ constexpr unsigned padded(unsigned bytes) {
  return (bytes + kSectionGrain - 1) / kSectionGrain * kSectionGrain;
}

template <typename T>
__device__ T *section(unsigned char *base, unsigned offset) {
  return reinterpret_cast<T *>(base + offset); // BUG
}

template <typename T>
__global__ void reverse_groups(T *values, unsigned groups) {
  extern __shared__ __align__(16) unsigned char store[];
  bool *present = section<bool>(store, 0);
  T *totals = section<T>(store, padded(groups * sizeof(bool))); // BUG
  unsigned g = threadIdx.x;
  if (g < groups) {
    present[g] = true;
    totals[g] = values[g]; // BUG
  }
  __syncthreads();
  if (g < groups && present[groups - 1 - g])
    values[g] = totals[groups - 1 - g]; // BUG
}

int main() {
  const unsigned groups = 21;
  Fixed128 *values = nullptr;
  CHECK(cudaMalloc(&values, groups * sizeof(Fixed128)));
  CHECK(cudaMemset(values, 0, groups * sizeof(Fixed128)));
  reverse_groups<Fixed128><<<1, 32, padded(groups) + groups * sizeof(Fixed128)>>>(values, groups); // BUG
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
