// A static shared char array is used as storage for doubles without any alignment being requested.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename V>
__device__ V combine_warps(V mine) {
  __shared__ char backing[sizeof(V) * 4]; // BUG
  V *slots = (V *)&backing;               // BUG
  if (threadIdx.x % 32 == 0)
    slots[threadIdx.x / 32] = mine; // BUG
  __syncthreads();
  V total = V();
  for (unsigned w = 0; w < blockDim.x / 32; ++w)
    total += slots[w]; // BUG
  return total;
}

__shared__ char warp_seen[5];

__global__ void total_per_block(const double *in, double *out) {
  if (threadIdx.x < 5)
    warp_seen[threadIdx.x] = in[threadIdx.x] >= 0.0;
  __syncthreads();
  double total = combine_warps(in[threadIdx.x]); // BUG
  out[threadIdx.x] = warp_seen[threadIdx.x % 5] ? total : 0.0;
}

int main() {
  double *in = nullptr;
  CHECK(cudaMalloc(&in, 128 * sizeof(double)));
  CHECK(cudaMemset(in, 0, 128 * sizeof(double)));
  double *out = nullptr;
  CHECK(cudaMalloc(&out, 128 * sizeof(double)));
  CHECK(cudaMemset(out, 0, 128 * sizeof(double)));
  total_per_block<<<1, 128>>>(in, out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
