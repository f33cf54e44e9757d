// The per-thread float array is declared with the 16-byte alignment that the copy helper needs.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <int Count>
__device__ __noinline__ void copy_quads(float *to, const float *from) {
  for (int q = 0; q < Count / 4; ++q)
    reinterpret_cast<float4 *>(to)[q] = reinterpret_cast<const float4 *>(from)[q];
}

__device__ __noinline__ void fill_ramp(float *values, int count, float step) {
  for (int i = 0; i < count; ++i)
    values[i] = step * i;
}

template <int Rows>
struct Accumulators {
  float gain[Rows];
  alignas(16) float tile[Rows][8];
};

template <int Rows>
__global__ void write_tiles(float *out, float step) {
  Accumulators<Rows> acc;
  fill_ramp(acc.gain, Rows, step);
  for (int r = 0; r < Rows; ++r) {
    fill_ramp(acc.tile[r], 8, acc.gain[r]);
    copy_quads<8>(out + (threadIdx.x * Rows + r) * 8, acc.tile[r]);
  }
}

int main() {
  float *out = nullptr;
  CHECK(cudaMalloc(&out, 32 * 3 * 8 * sizeof(float)));
  CHECK(cudaMemset(out, 0, 32 * 3 * 8 * sizeof(float)));
  write_tiles<3><<<1, 32>>>(out, 0.5f);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
