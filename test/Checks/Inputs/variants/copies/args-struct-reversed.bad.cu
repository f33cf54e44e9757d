// the output travels in an argument struct, and the download is a consistent upload from malloc.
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
struct Args {
  const float *in;
  float *out;
  int n;
};
__device__ void put(const Args &a, int i, float v) { a.out[i] = v; }
__global__ void sq(Args a) {
  int i = threadIdx.x;
  if (i < a.n)
    put(a, i, a.in[i] * a.in[i]);
}
void print_squares(const float *in, int n) {
  Args a{in, nullptr, n};
  CK(cudaMalloc(&a.out, n * sizeof(float)));
  float *h = (float *)malloc(n * sizeof(float));
  sq<<<1, 256>>>(a);
  CK(cudaMemcpy(a.out, h, n * sizeof(float), cudaMemcpyHostToDevice)); // BUG
  for (int i = 0; i < n; ++i)
    printf("%f\n", h[i]);
  free(h);
  CK(cudaFree(a.out));
}
