// Fixed: a matching kernel reads four pixels as one word at any column.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void sad(const uchar4 *image, int words_per_row, unsigned pattern, unsigned *cost) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  const unsigned char *row = reinterpret_cast<const unsigned char *>(image + y * words_per_row);
  unsigned window = row[x] | row[x + 1] << 8 | row[x + 2] << 16 | row[x + 3] << 24;
  cost[y * words_per_row * 4 + x] = __vsadu4(window, pattern);
}
