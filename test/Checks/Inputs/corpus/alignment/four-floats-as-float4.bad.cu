// A struct of four floats has the size of a float4 but not its alignment, and is overwritten through a float4 pointer.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

struct Heading {
  float x, y, z, turns;
}; // BUG

struct Walker {
  int region;
  Heading heading;
};

__device__ void deflect(Heading *h, float c, float s) {
  float4 next = make_float4(c * h->x - s * h->y, s * h->x + c * h->y, h->z, h->turns + 1.0f);
  *(float4 *)h = next; // BUG
}

__global__ void step_walkers(Walker *walkers, int count, float c, float s) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    deflect(&walkers[i].heading, c, s); // BUG
}

int main() {
  Walker *walkers = nullptr;
  CHECK(cudaMalloc(&walkers, 64 * sizeof(Walker)));
  CHECK(cudaMemset(walkers, 0, 64 * sizeof(Walker)));
  step_walkers<<<2, 32>>>(walkers, 64, 0.6f, 0.8f);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
