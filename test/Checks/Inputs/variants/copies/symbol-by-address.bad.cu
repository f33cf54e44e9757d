// a symbol is passed by its address.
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
struct Params {
  float a, b;
};
__constant__ Params params;
void set(const Params &p) {
  CK(cudaMemcpyToSymbol(&params, &p, sizeof p)); // BUG
}
