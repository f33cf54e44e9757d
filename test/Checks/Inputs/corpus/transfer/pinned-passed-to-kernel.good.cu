// Pinned host memory is visible to kernels, both through its mapped alias and, with unified addressing, through the host pointer itself.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

__global__ void negate(const int *from, int *to) { to[threadIdx.x] = -from[threadIdx.x]; }

int main() {
  const int count = 64;
  int *h_in = nullptr, *h_out = nullptr, *alias = nullptr;
  require(cudaMallocHost(&h_in, count * sizeof(int)));
  require(cudaHostAlloc(&h_out, count * sizeof(int), cudaHostAllocMapped));
  require(cudaHostGetDevicePointer(&alias, h_out, 0));
  for (int i = 0; i < count; ++i)
    h_in[i] = i;
  negate<<<1, count>>>(h_in, alias);
  require(cudaGetLastError());
  require(cudaDeviceSynchronize());
  const bool ok = h_out[1] == -1 && h_out[63] == -63;
  require(cudaFreeHost(h_in));
  require(cudaFreeHost(h_out));
  return ok ? 0 : 1;
}
