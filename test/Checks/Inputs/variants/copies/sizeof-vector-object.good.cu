// Fixed: the size of a vector object stands for its contents.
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
void push(float *dev, const std::vector<float> &v) {
  CK(cudaMemcpy(dev, v.data(), sizeof(v[0]) * v.size(), cudaMemcpyHostToDevice));
}
