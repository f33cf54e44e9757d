// a vector holds device pointers, and its own storage is called device memory.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x)                                          \
  do {                                                 \
    cudaError_t e_ = (x);                              \
    if (e_ != cudaSuccess) {                           \
      fprintf(stderr, "%s\n", cudaGetErrorString(e_)); \
      abort();                                         \
    }                                                  \
  } while (0)
#include <vector>
float **batch(int count, int n) {
  std::vector<float *> each(count);
  for (auto &p : each)
    CK(cudaMalloc(&p, n * sizeof(float)));
  float **table;
  CK(cudaMalloc(&table, count * sizeof(float *)));
  CK(cudaMemcpy(table, each.data(), count * sizeof(float *), cudaMemcpyDeviceToDevice)); // BUG
  return table;
}
