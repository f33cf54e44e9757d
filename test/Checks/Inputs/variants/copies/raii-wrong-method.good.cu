// Fixed: a buffer's upload method is called where its download was meant.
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
#include <numeric>
#include <vector>
template <class T>
struct Buf {
  T *p;
  size_t n;
  Buf(size_t n) : n(n) { CK(cudaMalloc(&p, n * sizeof(T))); }
  ~Buf() { cudaFree(p); }
  void from(const T *h) { CK(cudaMemcpy(p, h, n * sizeof(T), cudaMemcpyHostToDevice)); }
  void to(T *h) const { CK(cudaMemcpy(h, p, n * sizeof(T), cudaMemcpyDeviceToHost)); }
};
__global__ void partial(double *o) { o[blockIdx.x] = blockIdx.x; }
double total(int blocks) {
  Buf<double> b(blocks);
  std::vector<double> h(blocks);
  partial<<<blocks, 1>>>(b.p);
  b.to(h.data());
  return std::accumulate(h.begin(), h.end(), 0.0);
}
