// Fixed: an array is split evenly among streams, and each part is given to a float4 kernel with a tail.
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
__global__ void inc(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 4) {
    float4 &v = reinterpret_cast<float4 *>(x)[i];
    v.x++;
    v.y++;
    v.z++;
    v.w++;
  }
  if (i < n % 4)
    x[n - 1 - i]++;
}
float *run(int n, int parts, cudaStream_t *s) {
  float *x;
  CK(cudaMalloc(&x, n * sizeof(float)));
  CK(cudaMemset(x, 0, n * sizeof(float)));
  int chunk = ((n + parts - 1) / parts + 3) & ~3;
  for (int p = 0; p * chunk < n; ++p)
    inc<<<chunk / 1024 + 1, 256, 0, s[p]>>>(x + p * chunk, n - p * chunk < chunk ? n - p * chunk : chunk);
  return x;
}
