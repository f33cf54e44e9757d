// Fixed: macros allocate and copy, and the wrong one is used for a download.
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
#define NEW_GPU(T, name, n) \
  T *name;                  \
  CK(cudaMalloc((void **)&name, (n) * sizeof(T)))
#define H2D(d, s, n) CK(cudaMemcpy(d, s, (n) * sizeof(*(d)), cudaMemcpyHostToDevice))
#define D2H(d, s, n) CK(cudaMemcpy(d, s, (n) * sizeof(*(d)), cudaMemcpyDeviceToHost))
void sort_gpu(int *, int);
void sort(int *keys, int n) {
  NEW_GPU(int, tmp, n);
  H2D(tmp, keys, n);
  sort_gpu(tmp, n);
  D2H(keys, tmp, n);
  CK(cudaFree(tmp));
}
