// Correct: a function returns the usable width, and the launcher takes the least over the operands.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <algorithm>
static int width_of(const void *p) {
  auto a = reinterpret_cast<uint64_t>(p);
  if (a % 16 == 0)
    return 4;
  if (a % 8 == 0)
    return 2;
  return 1;
}
template <class V>
__global__ void copy(const float *s, float *d, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, per = sizeof(V) / 4;
  if (i < n / per)
    reinterpret_cast<V *>(d)[i] = reinterpret_cast<const V *>(s)[i];
  if (i < n % per)
    d[n - 1 - i] = s[n - 1 - i];
}
void run(const float *s, float *d, int n) {
  switch (std::min(width_of(s), width_of(d))) {
  case 4:
    copy<float4><<<n / 256 + 1, 256>>>(s, d, n);
    break;
  case 2:
    copy<float2><<<n / 256 + 1, 256>>>(s, d, n);
    break;
  default:
    copy<float><<<n / 256 + 1, 256>>>(s, d, n);
  }
}
