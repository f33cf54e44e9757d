// A pack of narrow lanes exposes its element array as one wide word without having that word's alignment.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <int Bytes>
struct WordOf;
template <>
struct WordOf<4> {
  using type = uint32_t;
};
template <>
struct WordOf<8> {
  using type = uint2;
};

template <typename T, int Lanes>
struct LanePack {
  using Word = typename WordOf<sizeof(T) * Lanes>::type;
  T lane[Lanes];                                                     // BUG
  __device__ Word *word() { return reinterpret_cast<Word *>(lane); } // BUG
  __device__ void fetch(const Word *from) { *word() = *from; }       // BUG
};

struct Staging {
  bool ready;
  LanePack<uint8_t, 4> pixels;
};

__global__ void sum_neighbour(const uint32_t *in, int *out) {
  __shared__ Staging stage[32];
  Staging &mine = stage[threadIdx.x];
  mine.pixels.fetch(in + threadIdx.x); // BUG
  mine.ready = true;
  __syncthreads();
  const Staging &next = stage[(threadIdx.x + 1) % 32];
  int total = 0;
  for (int k = 0; k < 4; ++k)
    total += next.pixels.lane[k];
  out[threadIdx.x] = next.ready ? total : -1;
}

int main() {
  uint32_t *in = nullptr;
  CHECK(cudaMalloc(&in, 32 * sizeof(uint32_t)));
  CHECK(cudaMemset(in, 0, 32 * sizeof(uint32_t)));
  int *out = nullptr;
  CHECK(cudaMalloc(&out, 32 * sizeof(int)));
  CHECK(cudaMemset(out, 0, 32 * sizeof(int)));
  sum_neighbour<<<1, 32>>>(in, out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
