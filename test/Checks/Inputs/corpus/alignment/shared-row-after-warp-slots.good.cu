// The per-warp slots are rounded up to a multiple of four floats before the cached row begins.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

struct Quad {
  float4 v;
  __device__ void read(const float *p) { v = *reinterpret_cast<const float4 *>(p); }
  __device__ void write(float *p) const { *reinterpret_cast<float4 *>(p) = v; }
};

__host__ __device__ constexpr unsigned groups_of(unsigned n, unsigned g) { return (n + g - 1) / g; }

__global__ void recentre(float4 *row) {
  extern __shared__ __align__(16) float pool[];
  const unsigned warps = blockDim.y;
  const unsigned t = threadIdx.y * 32 + threadIdx.x;
  float *cache = pool + groups_of(warps, 4) * 4;
  Quad q;
  q.v = row[t];
  q.write(cache + 4 * t);
  if (threadIdx.x == 0)
    pool[threadIdx.y] = q.v.x;
  __syncthreads();
  q.read(cache + 4 * (t ^ 1));
  for (unsigned w = 0; w < warps; ++w)
    q.v.x -= pool[w] / warps;
  row[t] = q.v;
}

int main() {
  const unsigned width = 896, warps = width / 128;
  float4 *row = nullptr;
  CHECK(cudaMalloc(&row, (width / 4) * sizeof(float4)));
  CHECK(cudaMemset(row, 0, (width / 4) * sizeof(float4)));
  size_t bytes = (groups_of(warps, 4) * 4 + width) * sizeof(float);
  recentre<<<1, dim3(32, warps), bytes>>>(row);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
