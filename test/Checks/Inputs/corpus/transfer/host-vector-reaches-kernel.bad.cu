// The weights are uploaded, yet the launching functor is handed the pageable host vector instead of the uploaded copy.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

template <typename T>
__global__ void weigh(T *grid, const T *weights) {
  grid[blockIdx.x * blockDim.x + threadIdx.x] *= weights[blockIdx.x];
}

template <typename T>
struct WeighRows {
  void operator()(T *grid, const T *weights, int rows, int cols) const {
    weigh<<<rows, cols>>>(grid, weights); // BUG
    require(cudaGetLastError());
  }
};

template <typename T>
T *replicate(const std::vector<T> &values) {
  T *p = nullptr;
  require(cudaMalloc(&p, values.size() * sizeof(T)));
  require(cudaMemcpy(p, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return p;
}

int main() {
  const int rows = 4, cols = 32;
  std::vector<float> cells(rows * cols, 2.0f), weights = {1.0f, 2.0f, 3.0f, 4.0f};
  float *grid = replicate(cells);
  float *factors = replicate(weights);
  WeighRows<float>()(grid, weights.data(), rows, cols); // BUG
  require(cudaMemcpy(cells.data(), grid, cells.size() * sizeof(float), cudaMemcpyDeviceToHost));
  require(cudaFree(grid));
  require(cudaFree(factors));
  return cells.front() == 2.0f && cells.back() == 8.0f ? 0 : 1;
}
