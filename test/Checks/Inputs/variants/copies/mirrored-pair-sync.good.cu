// Fixed: a class keeps a host and a device copy, and its two sync methods share one kind.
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
template <class T>
class Mirrored {
  T *a_, *b_;
  size_t n_;

public:
  explicit Mirrored(size_t n) : a_(new T[n]()), n_(n) { CK(cudaMalloc(&b_, n * sizeof(T))); }
  void push() { CK(cudaMemcpy(b_, a_, n_ * sizeof(T), cudaMemcpyHostToDevice)); }
  void pull() { CK(cudaMemcpy(a_, b_, n_ * sizeof(T), cudaMemcpyDeviceToHost)); }
};
template class Mirrored<float>;
