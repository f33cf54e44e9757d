// Correct: a host struct is copied, its pointer replaced by a device pointer, and then passed.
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
struct Grid {
  float *v;
  int n;
};
__global__ void k(Grid g) { g.v[threadIdx.x] += 1; }
float run(int n) {
  Grid h{new float[n](), n}, d = h;
  CK(cudaMalloc(&d.v, n * sizeof(float)));
  CK(cudaMemcpy(d.v, h.v, n * sizeof(float), cudaMemcpyHostToDevice));
  k<<<1, n>>>(d);
  CK(cudaMemcpy(h.v, d.v, n * sizeof(float), cudaMemcpyDeviceToHost));
  float r = h.v[0];
  delete[] h.v;
  CK(cudaFree(d.v));
  return r;
}
