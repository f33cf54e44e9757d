// The results are copied into a vector that was never given any elements.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                   \
  do {                                                \
    cudaError_t status_ = (call);                     \
    if (status_ != cudaSuccess) {                     \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, \
                   cudaGetErrorString(status_));      \
      std::exit(1);                                   \
    }                                                 \
  } while (0)

__global__ void triangular(long *cells, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    cells[i] = long(i) * (i + 1) / 2;
}

static bool tabulate(int count) {
  std::vector<long> table;
  long *cells = nullptr;
  CHECK(cudaMalloc(&cells, count * sizeof(long)));
  triangular<<<(count + 63) / 64, 64>>>(cells, count);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(table.data(), cells, count * sizeof(long), cudaMemcpyDeviceToHost)); // BUG
  CHECK(cudaFree(cells));
  long running = 0;
  for (int i = 0; i < count; ++i) {
    running += i;
    if (table[i] != running)
      return false; // BUG
  }
  return true;
}

int main() { return tabulate(500) ? 0 : 1; }
