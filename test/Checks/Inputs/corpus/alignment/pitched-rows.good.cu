// Rows are reached by adding a byte pitch from the pitched allocator, which keeps every row aligned for float4.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename T>
struct Plane {
  void *base;
  size_t pitch;
  __device__ T *row(int y) const { return reinterpret_cast<T *>(static_cast<char *>(base) + y * pitch); }
};

__global__ void brighten(Plane<float4> colour, float *depth, size_t depth_pitch, int cols) {
  int x = threadIdx.x, y = blockIdx.x;
  if (x >= cols)
    return;
  float *depth_row = (float *)((char *)depth + y * depth_pitch);
  depth_row[x] = x + y;
  colour.row(y)[x] = make_float4(x, y, 0.0f, 1.0f);
}

int main() {
  const int cols = 27, rows = 5;
  Plane<float4> colour;
  float *depth = nullptr;
  size_t depth_pitch = 0;
  CHECK(cudaMallocPitch(&colour.base, &colour.pitch, cols * sizeof(float4), rows));
  CHECK(cudaMallocPitch(&depth, &depth_pitch, cols * sizeof(float), rows));
  brighten<<<rows, 32>>>(colour, depth, depth_pitch, cols);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
