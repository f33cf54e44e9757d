// Fixed: a unique_ptr owns device memory, and the copy calls it host memory.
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
#include <memory>
#include <vector>
struct Free {
  void operator()(void *p) const { cudaFree(p); }
};
template <class T>
std::unique_ptr<T[], Free> make_device(size_t n) {
  void *p;
  CK(cudaMalloc(&p, n * sizeof(T)));
  return std::unique_ptr<T[], Free>(static_cast<T *>(p));
}
void consume(const double *);
void feed(const std::vector<double> &v) {
  auto d = make_device<double>(v.size());
  CK(cudaMemcpy(d.get(), v.data(), v.size() * sizeof(double), cudaMemcpyHostToDevice));
  consume(d.get());
}
