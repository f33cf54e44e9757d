// The symbol copy is given the constant itself.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

struct Line {
  int slope, intercept;
};
__constant__ Line active;

__global__ void evaluate(int *ys) { ys[threadIdx.x] = active.slope * threadIdx.x + active.intercept; }

void choose(const Line *wanted) {
  require(cudaMemcpyToSymbol(active, wanted, sizeof(Line), 0, cudaMemcpyHostToDevice));
}

int main() {
  const Line line = {3, 7};
  int seen[16], *ys = nullptr;
  require(cudaMalloc(&ys, sizeof seen));
  choose(&line);
  evaluate<<<1, 16>>>(ys);
  require(cudaGetLastError());
  require(cudaMemcpy(seen, ys, sizeof seen, cudaMemcpyDeviceToHost));
  require(cudaFree(ys));
  return seen[0] == 7 && seen[15] == 52 ? 0 : 1;
}
