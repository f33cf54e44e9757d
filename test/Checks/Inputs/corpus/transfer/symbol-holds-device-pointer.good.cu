// A device pointer's own value is stored in a symbol, so its address and its size are the right arguments, and the symbol copy from device memory says so.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

__device__ int *sink;
__constant__ int offsets[4];

__global__ void publish() { sink[threadIdx.x] = offsets[threadIdx.x] + 1; }

int main() {
  const int start[4] = {10, 20, 30, 40};
  int *buffer = nullptr, seen[4] = {};
  require(cudaMalloc(&buffer, sizeof start));
  require(cudaMemcpyToSymbol(sink, &buffer, sizeof(buffer)));
  void *resolved = nullptr;
  require(cudaGetSymbolAddress(&resolved, offsets));
  require(cudaMemcpy(resolved, start, sizeof start, cudaMemcpyHostToDevice));
  publish<<<1, 4>>>();
  require(cudaGetLastError());
  require(cudaMemcpyToSymbol(offsets, buffer, sizeof start, 0, cudaMemcpyDeviceToDevice));
  require(cudaMemcpyFromSymbol(seen, offsets, sizeof seen));
  require(cudaFree(buffer));
  return seen[0] == 11 && seen[3] == 41 ? 0 : 1;
}
