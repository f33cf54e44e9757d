// a wrapper takes the source first, and its caller passes the destination first.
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
template <class T>
void copy_n(const T *from, T *to, size_t n) { CK(cudaMemcpy(to, from, n * sizeof(T), cudaMemcpyDefault)); } // BUG
__global__ void ids(unsigned *o) { o[threadIdx.x] = threadIdx.x; }
std::vector<unsigned> make_ids(size_t n) {
  std::vector<unsigned> result(n);
  unsigned *d;
  CK(cudaMalloc(&d, n * sizeof(unsigned)));
  ids<<<1, n>>>(d);
  copy_n(result.data(), d, n); // BUG
  CK(cudaFree(d));
  return result;
}
