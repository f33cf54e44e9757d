// Correct: a class allocates itself in managed memory.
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
struct Managed {
  void *operator new(size_t n) {
    void *p;
    CK(cudaMallocManaged(&p, n));
    return p;
  }
  void operator delete(void *p) { cudaFree(p); }
};
struct Counter : Managed {
  int n = 0;
};
__global__ void k(Counter *c) { atomicAdd(&c->n, 1); }
int run() {
  auto *c = new Counter;
  k<<<1, 32>>>(c);
  CK(cudaDeviceSynchronize());
  int n = c->n;
  delete c;
  return n;
}
