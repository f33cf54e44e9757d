// a symbol that a kernel wrote is overwritten from an unset struct, which is printed.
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
struct Stats {
  int hits, misses;
};
__device__ Stats stats;
__global__ void probe(const int *k) { atomicAdd(k[threadIdx.x] ? &stats.hits : &stats.misses, 1); }
void report(const int *k) {
  Stats s;
  probe<<<1, 128>>>(k);
  CK(cudaMemcpyToSymbol(stats, &s, sizeof s)); // BUG
  printf("%d %d\n", s.hits, s.misses);
}
