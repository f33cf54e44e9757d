// one pinned transfer buffer holds sizes, then pointers.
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
void stage(const int *sizes, float *const *ptrs, int batch, void *device, cudaStream_t s) {
  size_t bytes = batch * (sizeof(int) + sizeof(float *));
  void *host;
  CK(cudaMallocHost(&host, bytes));
  int *hs = static_cast<int *>(host);
  float **hp = reinterpret_cast<float **>(hs + batch); // BUG
  for (int i = 0; i < batch; ++i) {
    hs[i] = sizes[i];
    hp[i] = ptrs[i]; // BUG
  }
  CK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, s));
  CK(cudaStreamSynchronize(s));
  CK(cudaFreeHost(host));
}
