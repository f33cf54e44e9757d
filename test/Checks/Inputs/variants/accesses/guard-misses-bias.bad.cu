// the launcher tests two of three pointers before it picks the vector kernel.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <int N>
struct alignas(4 * N) Vec {
  float v[N];
};
template <int N>
__global__ void add_bias(const float *x, const float *bias, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n / N)
    return;
  Vec<N> a = reinterpret_cast<const Vec<N> *>(x)[i];
  Vec<N> b = reinterpret_cast<const Vec<N> *>(bias)[i]; // BUG
  for (int k = 0; k < N; ++k)
    a.v[k] += b.v[k];
  reinterpret_cast<Vec<N> *>(y)[i] = a;
}
static inline bool aligned16(const void *p) { return (reinterpret_cast<uintptr_t>(p) & 0xF) == 0; }
void launch(const float *x, const float *bias, float *y, int n) {
  const bool fast = n % 4 == 0 && aligned16(x) && aligned16(y); // BUG
  if (fast)
    add_bias<4><<<(n / 4 + 255) / 256, 256>>>(x, bias, y, n); // BUG
  else
    add_bias<1><<<(n + 255) / 256, 256>>>(x, bias, y, n);
}
