// Correct: kernels write by inline PTX and through a pointer kept in a symbol.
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
__device__ int *sink;
__global__ void a(int *p) { asm volatile("st.global.u32 [%0], %1;" ::"l"(p), "r"(1) : "memory"); }
__global__ void b() { *sink = 2; }
int run() {
  int *p, *q, x = -1, y = -1;
  CK(cudaMalloc(&p, 4));
  CK(cudaMalloc(&q, 4));
  CK(cudaMemcpyToSymbol(sink, &q, sizeof(q)));
  a<<<1, 1>>>(p);
  b<<<1, 1>>>();
  CK(cudaMemcpy(&x, p, 4, cudaMemcpyDeviceToHost));
  CK(cudaMemcpy(&y, q, 4, cudaMemcpyDeviceToHost));
  return x + y;
}
