// Both keys are copied into locals aligned to their size before the 64-bit comparison reads them.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <size_t Bytes>
struct RawEqual {
  static __device__ bool test(const char *a, const char *b) {
    for (size_t i = 0; i < Bytes; ++i)
      if (a[i] != b[i])
        return false;
    return true;
  }
};

template <>
struct RawEqual<8> {
  static __device__ bool test(const char *a, const char *b) {
    uint64_t x = *reinterpret_cast<const uint64_t *>(a);
    uint64_t y = *reinterpret_cast<const uint64_t *>(b);
    return x == y;
  }
};

template <typename K>
__device__ bool same_bits(const K &a, const K &b) {
  alignas(sizeof(K)) K first = a;
  alignas(sizeof(K)) K second = b;
  return RawEqual<sizeof(K)>::test((const char *)&first, (const char *)&second);
}

struct Cell {
  int32_t row, col;
};
struct Entry {
  int32_t hits;
  Cell key;
};

__global__ void mark_vacant(const Entry *table, const Cell *vacant, int *flags) {
  int i = threadIdx.x;
  flags[i] = same_bits(table[i].key, *vacant);
}

int main() {
  Entry *table = nullptr;
  CHECK(cudaMalloc(&table, 32 * sizeof(Entry)));
  CHECK(cudaMemset(table, 0, 32 * sizeof(Entry)));
  Cell *vacant = nullptr;
  CHECK(cudaMalloc(&vacant, 1 * sizeof(Cell)));
  CHECK(cudaMemset(vacant, 0, 1 * sizeof(Cell)));
  int *flags = nullptr;
  CHECK(cudaMalloc(&flags, 32 * sizeof(int)));
  CHECK(cudaMemset(flags, 0, 32 * sizeof(int)));
  mark_vacant<<<1, 32>>>(table, vacant, flags);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
