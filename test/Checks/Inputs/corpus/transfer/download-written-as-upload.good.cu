// Results are fetched into a fresh array with a download.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thrust/device_vector.h>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

__global__ void cubes(int *cells) { cells[threadIdx.x] = threadIdx.x * threadIdx.x * threadIdx.x; }

bool inspect(int *cells, int count) {
  int *peek = new int[count];
  require(cudaMemcpy(peek, cells, count * sizeof(int), cudaMemcpyDeviceToHost));
  bool ok = true;
  for (int i = 0; i < count; ++i)
    if (peek[i] != i * i * i)
      ok = false;
  delete[] peek;
  return ok;
}

int main() try {
  thrust::device_vector<int> stage(100);
  int *cells = thrust::raw_pointer_cast(stage.data());
  cubes<<<1, 100>>>(cells);
  require(cudaGetLastError());
  return inspect(cells, 100) ? 0 : 1;
} catch (...) {
  return 1;
}
