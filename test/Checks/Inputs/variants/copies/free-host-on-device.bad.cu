// a release function frees both buffers of a pair as pinned.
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
struct Pair {
  void *x, *y;
};
Pair acquire(size_t n) {
  Pair p;
  CK(cudaMallocHost(&p.x, n));
  CK(cudaMalloc(&p.y, n));
  return p;
}
void release(Pair p) {
  CK(cudaFreeHost(p.x));
  CK(cudaFreeHost(p.y)); // BUG
}
void go(Pair);
void run(size_t n) {
  Pair p = acquire(n);
  go(p);
  release(p);
} // BUG
