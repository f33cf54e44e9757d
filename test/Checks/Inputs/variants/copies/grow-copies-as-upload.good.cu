// Fixed: a growing device vector copies its old contents as an upload.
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
struct DevVec {
  int *p = nullptr;
  size_t size = 0, cap = 0;
  void grow(size_t c);
};
void DevVec::grow(size_t c) {
  int *q;
  CK(cudaMalloc(&q, c * sizeof(int)));
  if (p)
    CK(cudaMemcpy(q, p, size * sizeof(int), cudaMemcpyDeviceToDevice));
  CK(cudaFree(p));
  p = q;
  cap = c;
}
