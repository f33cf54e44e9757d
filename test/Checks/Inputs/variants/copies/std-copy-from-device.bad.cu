// a vector is constructed from a range of device memory.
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
__global__ void k(int *p) { p[threadIdx.x] = 1; }
std::vector<int> run(int n) {
  int *p;
  CK(cudaMalloc(&p, n * sizeof(int)));
  k<<<1, n>>>(p);
  CK(cudaDeviceSynchronize());
  std::vector<int> v(p, p + n); // BUG
  CK(cudaFree(p));
  return v;
}
