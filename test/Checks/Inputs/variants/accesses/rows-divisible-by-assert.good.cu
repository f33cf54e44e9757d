// Correct: rows at row * cols have no tail; the launcher asserts the width.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(const float *x, float *o, int cols) {
  const float4 *r = reinterpret_cast<const float4 *>(x + blockIdx.x * cols);
  float s = 0;
  for (int i = threadIdx.x; i < cols / 4; i += blockDim.x)
    s += r[i].x + r[i].w;
  atomicAdd(o, s);
}
void run(const float *x, float *o, int rows, int cols) {
  assert(cols % 4 == 0);
  k<<<rows, 128>>>(x, o, cols);
}
