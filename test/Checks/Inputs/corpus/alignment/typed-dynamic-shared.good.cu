// A template reaches dynamic shared memory through a byte array declared with enough alignment for every type it is used with.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename T>
struct BlockMemory {
  static_assert(alignof(T) <= 16, "the backing array is 16-byte aligned");
  __device__ operator T *() const {
    extern __shared__ __align__(16) char block_bytes[];
    return reinterpret_cast<T *>(block_bytes);
  }
};

template <typename T>
__global__ void mirror(T *data) {
  __shared__ char touched[3];
  T *tile = BlockMemory<T>();
  if (threadIdx.x < 3)
    touched[threadIdx.x] = 1;
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  if (touched[threadIdx.x % 3])
    data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
  double *scalars = nullptr;
  CHECK(cudaMalloc(&scalars, 32 * sizeof(double)));
  CHECK(cudaMemset(scalars, 0, 32 * sizeof(double)));
  float4 *quads = nullptr;
  CHECK(cudaMalloc(&quads, 32 * sizeof(float4)));
  CHECK(cudaMemset(quads, 0, 32 * sizeof(float4)));
  mirror<<<1, 32, 32 * sizeof(double)>>>(scalars);
  mirror<<<1, 32, 32 * sizeof(float4)>>>(quads);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
