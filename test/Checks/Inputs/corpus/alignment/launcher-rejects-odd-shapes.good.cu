// The kernel reads rows in 16-byte units without checking, because its only launcher refuses other addresses and row lengths.
#include <cuda_runtime.h>
#include <cuda_fp16.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

#define REQUIRE(condition)          \
  do {                              \
    if (!(condition))               \
      return cudaErrorInvalidValue; \
  } while (0)

static __global__ void double_rows(__half *matrix, int cols) {
  uint4 *row = reinterpret_cast<uint4 *>(matrix + size_t(blockIdx.x) * cols);
  for (int i = threadIdx.x; i < cols / 8; i += blockDim.x) {
    uint4 unit = row[i];
    __half2 *pairs = reinterpret_cast<__half2 *>(&unit);
    for (int k = 0; k < 4; ++k)
      pairs[k] = __hadd2(pairs[k], pairs[k]);
    row[i] = unit;
  }
}

cudaError_t double_matrix(__half *matrix, int rows, int cols) {
  REQUIRE(cols % 8 == 0);
  REQUIRE(reinterpret_cast<uintptr_t>(matrix) % 16 == 0);
  double_rows<<<rows, 32>>>(matrix, cols);
  return cudaSuccess;
}

int main() {
  __half *matrix = nullptr;
  CHECK(cudaMalloc(&matrix, 4 * 72 * sizeof(__half)));
  CHECK(cudaMemset(matrix, 0, 4 * 72 * sizeof(__half)));
  if (double_matrix(matrix, 4, 70) == cudaSuccess)
    return 1;
  if (double_matrix(matrix + 1, 3, 72) == cudaSuccess)
    return 1;
  CHECK(double_matrix(matrix, 4, 72));
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
