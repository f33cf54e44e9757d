// Correct: a bandwidth test copies memory that nothing wrote, both ways.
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
float measure(size_t bytes, int reps) {
  char *h, *d;
  CK(cudaMallocHost(&h, bytes));
  CK(cudaMalloc(&d, bytes));
  cudaEvent_t a, b;
  cudaEventCreate(&a);
  cudaEventCreate(&b);
  cudaEventRecord(a);
  for (int i = 0; i < reps; ++i)
    CK(cudaMemcpyAsync(d, h, bytes, cudaMemcpyHostToDevice));
  for (int i = 0; i < reps; ++i)
    CK(cudaMemcpyAsync(h, d, bytes, cudaMemcpyDeviceToHost));
  cudaEventRecord(b);
  cudaEventSynchronize(b);
  float ms;
  cudaEventElapsedTime(&ms, a, b);
  CK(cudaFreeHost(h));
  CK(cudaFree(d));
  return ms;
}
