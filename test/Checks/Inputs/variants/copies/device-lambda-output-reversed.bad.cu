// a device lambda writes the output, and the download is swapped.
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
#include <memory>
template <class F>
__global__ void each(int n, F f) {
  int i = threadIdx.x;
  if (i < n)
    f(i);
}
void dump(int n, FILE *file) {
  float *d;
  CK(cudaMalloc(&d, n * sizeof(float)));
  std::unique_ptr<float[]> h(new float[n]);
  each<<<1, 1024>>>(n, [=] __device__(int i) { d[i] = sinf(i); });
  CK(cudaMemcpy(d, h.get(), n * sizeof(float), cudaMemcpyDefault)); // BUG
  fwrite(h.get(), sizeof(float), n, file);
  CK(cudaFree(d));
}
