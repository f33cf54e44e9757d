// memory from new[] reaches a kernel inside a view.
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
template <class T>
struct Span {
  T *p;
  int n;
  __device__ T &operator[](int i) const { return p[i]; }
};
__global__ void lookup(Span<const float> table, float *o) { o[threadIdx.x] = table[threadIdx.x % table.n]; } // BUG
void run(float *o, int n) {
  float *t = new float[n];
  for (int i = 0; i < n; ++i)
    t[i] = i;
  lookup<<<1, 64>>>({t, n}, o); // BUG
  CK(cudaDeviceSynchronize());
}
