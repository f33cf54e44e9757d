// Correct: the kind comes from cudaPointerGetAttributes.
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
static bool on_gpu(const void *p) {
  cudaPointerAttributes a;
  CK(cudaPointerGetAttributes(&a, p));
  return a.type == cudaMemoryTypeDevice;
}
static void copy(void *d, const void *s, size_t n) {
  if (on_gpu(d))
    CK(cudaMemcpy(d, s, n, on_gpu(s) ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice));
  else if (on_gpu(s))
    CK(cudaMemcpy(d, s, n, cudaMemcpyDeviceToHost));
  else
    memcpy(d, s, n);
}
int run() {
  int h[4] = {1, 2, 3, 4}, g[4], *d;
  CK(cudaMalloc(&d, 16));
  copy(d, h, 16);
  copy(g, d, 16);
  CK(cudaFree(d));
  return g[0];
}
