// a download goes into a vector that is only reserved.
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
std::vector<T> to_host(const T *d, size_t n) {
  std::vector<T> v;
  v.reserve(n);
  CK(cudaMemcpy(&v[0], d, n * sizeof(T), cudaMemcpyDeviceToHost)); // BUG
  return v;
}
int last(const int *d, size_t n) { return to_host(d, n).back(); }
