// a macro rounds sections to 4, and one of them holds size_t.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define PAD(n) (((n) + 3) & ~size_t(3))
__global__ void k(char *flags, size_t *pos) {
  flags[threadIdx.x] = 0;
  pos[threadIdx.x] = 0;
} // BUG
void nms(void *workspace, int boxes, cudaStream_t s) {
  char *flags = static_cast<char *>(workspace);
  size_t *pos = reinterpret_cast<size_t *>(flags + PAD(boxes)); // BUG
  k<<<1, boxes, 0, s>>>(flags, pos);                            // BUG
}
