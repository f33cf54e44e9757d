// Correct: a field picks the allocator, the kind and the deallocator together.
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
struct Tensor {
  float *p;
  size_t n;
  bool gpu;
  Tensor(size_t n, bool gpu) : n(n), gpu(gpu) {
    if (gpu)
      CK(cudaMalloc(&p, n * 4));
    else
      p = (float *)malloc(n * 4);
  }
  ~Tensor() {
    if (gpu)
      cudaFree(p);
    else
      free(p);
  }
  void load(const float *h) { CK(cudaMemcpy(p, h, n * 4, gpu ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost)); }
  float at(size_t i) const {
    if (!gpu)
      return p[i];
    float v;
    CK(cudaMemcpy(&v, p + i, 4, cudaMemcpyDeviceToHost));
    return v;
  }
};
float f(const float *h, size_t n, bool gpu) {
  Tensor t(n, gpu), u(n, !gpu);
  t.load(h);
  u.load(h);
  return t.at(0) + u.at(0);
}
