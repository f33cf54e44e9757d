// The asynchronous copy is issued in pieces no wider than the record type's alignment.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

struct alignas(8) Match {
  int probe, build;
};

template <int Piece>
__device__ void copy_async(void *to_shared, const void *from_global, int bytes) {
  for (int at = threadIdx.x * Piece; at < bytes; at += blockDim.x * Piece) {
    unsigned to = unsigned(__cvta_generic_to_shared(static_cast<char *>(to_shared) + at));
    size_t from = __cvta_generic_to_global(static_cast<const char *>(from_global) + at);
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(from), "n"(Piece) : "memory");
  }
  asm volatile("cp.async.wait_all;" ::: "memory");
}

__global__ void read_matches(const Match *matches, int first, int *out) {
  __shared__ __align__(16) Match staged[32];
  copy_async<alignof(Match)>(staged, matches + first, sizeof(staged));
  __syncthreads();
  out[threadIdx.x] = staged[31 - threadIdx.x].probe + staged[threadIdx.x].build;
}

int main() {
  Match *matches = nullptr;
  CHECK(cudaMalloc(&matches, 64 * sizeof(Match)));
  CHECK(cudaMemset(matches, 0, 64 * sizeof(Match)));
  int *out = nullptr;
  CHECK(cudaMalloc(&out, 32 * sizeof(int)));
  CHECK(cudaMemset(out, 0, 32 * sizeof(int)));
  read_matches<<<1, 32>>>(matches, 5, out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
