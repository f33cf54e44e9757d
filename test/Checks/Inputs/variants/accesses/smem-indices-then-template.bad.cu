// indices of a run-time count come before values of a template type.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
__global__ void topk(const T *x, int k, T *out) {
  extern __shared__ int pool[];
  int *idx = pool;
  T *val = reinterpret_cast<T *>(&pool[k]); // BUG
  for (int i = threadIdx.x; i < k; i += blockDim.x) {
    idx[i] = i;
    val[i] = x[i]; // BUG
  }
  __syncthreads();
  if (threadIdx.x < k)
    out[threadIdx.x] = val[idx[threadIdx.x]]; // BUG
}
template <class T>
void launch(const T *x, int k, T *out) { topk<<<1, 128, (k + 1) * 4 + k * sizeof(T)>>>(x, k, out); }
template void launch(const float *, int, float *);
template void launch(const double *, int, double *);
