// Correct: the number of leading elements is computed, not looped for.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void sum_rows(const float *x, int cols, float *out) {
  const float *row = x + (size_t)blockIdx.x * cols;
  int head = ((16 - (uintptr_t)row % 16) % 16) / sizeof(float);
  float s = 0;
  if (head > cols) {
    for (int i = 0; i < cols; ++i)
      s += row[i];
    out[blockIdx.x] = s;
    return;
  }
  for (int i = 0; i < head; ++i)
    s += row[i];
  const float4 *body = reinterpret_cast<const float4 *>(row + head);
  int n4 = (cols - head) / 4;
  for (int i = 0; i < n4; ++i)
    s += body[i].x + body[i].y + body[i].z + body[i].w;
  for (int i = head + 4 * n4; i < cols; ++i)
    s += row[i];
  out[blockIdx.x] = s;
}
