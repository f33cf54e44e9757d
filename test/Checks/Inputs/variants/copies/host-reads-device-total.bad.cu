// the host reads the last element of a scan straight from device memory.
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
void scan(const int *, int *, int);
int total(const int *in, int n) {
  int *sums;
  CK(cudaMalloc(&sums, n * sizeof(int)));
  scan(in, sums, n);
  int t = sums[n - 1]; // BUG
  CK(cudaFree(sums));
  return t;
}
