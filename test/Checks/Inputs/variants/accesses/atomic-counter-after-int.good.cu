// Fixed: a 64-bit atomic works on words 1 and 2 of an aligned block.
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
__global__ void tally(unsigned *stats, const unsigned *x) {
  atomicAdd(stats, 1u);
  atomicAdd((unsigned long long *)&stats[2], (unsigned long long)x[threadIdx.x]);
}
unsigned *run(const unsigned *x) {
  unsigned *stats;
  CK(cudaMalloc(&stats, 16));
  CK(cudaMemset(stats, 0, 16));
  tally<<<1, 64>>>(stats, x);
  return stats;
}
