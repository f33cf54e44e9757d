// Correct: a flag is reset from a host zero before each launch and read after it.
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
__global__ void relax(int *d, int *changed) {
  if (d[threadIdx.x] > 0) {
    --d[threadIdx.x];
    *changed = 1;
  }
}
void converge(int *d, int n) {
  int *flag, h;
  CK(cudaMalloc(&flag, 4));
  do {
    h = 0;
    CK(cudaMemcpy(flag, &h, 4, cudaMemcpyDefault));
    relax<<<1, n>>>(d, flag);
    CK(cudaMemcpy(&h, flag, 4, cudaMemcpyDefault));
  } while (h);
  CK(cudaFree(flag));
}
