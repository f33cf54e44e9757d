// an asynchronous download into pinned memory is swapped.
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
__global__ void loss(float *o) { *o = 1; }
float read_loss(cudaStream_t s) {
  float *d, *h;
  CK(cudaMallocAsync(&d, 4, s));
  CK(cudaHostAlloc(&h, 4, cudaHostAllocDefault));
  loss<<<1, 1, 0, s>>>(d);
  CK(cudaMemcpyAsync(d, h, 4, cudaMemcpyDefault, s)); // BUG
  CK(cudaStreamSynchronize(s));
  float v = *h;
  CK(cudaFreeHost(h));
  CK(cudaFreeAsync(d, s));
  return v;
}
