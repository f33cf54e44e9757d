// the address of a symbol is uploaded to with the download's kind.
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
__device__ int table[64];
void load(const int *v) {
  int *p;
  CK(cudaGetSymbolAddress((void **)&p, table));
  CK(cudaMemcpy(p, v, 64 * sizeof(int), cudaMemcpyDeviceToHost)); // BUG
}
