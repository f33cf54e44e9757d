// Fixed: a kernel asserts its alignment, and the launch passes the second of 1001-element halves.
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
__global__ void negate(float *p, int n4) {
  assert(reinterpret_cast<uintptr_t>(p) % 16 == 0);
  float4 &v = reinterpret_cast<float4 *>(p)[threadIdx.x % n4];
  v = make_float4(-v.x, -v.y, -v.z, -v.w);
}
void both() {
  const int n = 1004;
  float *buf;
  CK(cudaMalloc(&buf, 2 * n * sizeof(float)));
  CK(cudaMemset(buf, 0, 2 * n * sizeof(float)));
  for (int part = 0; part < 2; ++part)
    negate<<<1, n / 4>>>(buf + part * n, n / 4);
  CK(cudaFree(buf));
}
