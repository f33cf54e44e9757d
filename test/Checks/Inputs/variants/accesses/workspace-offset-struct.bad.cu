// a plan computes byte offsets of a workspace, mask first.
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
struct Plan {
  size_t mask, offsets, total;
};
static Plan plan_for(size_t n) {
  Plan p;
  p.mask = 0;
  p.offsets = p.mask + n * sizeof(uint8_t);
  p.total = p.offsets + n * sizeof(int64_t);
  return p;
}
__global__ void mark(uint8_t *m, int64_t *o, size_t n) {
  size_t i = threadIdx.x;
  if (i < n) {
    m[i] = 1;
    o[i] = i; // BUG
  }
}
void compact(size_t n) {
  Plan p = plan_for(n);
  char *ws;
  CK(cudaMalloc((void **)&ws, p.total));
  mark<<<1, 256>>>((uint8_t *)(ws + p.mask), (int64_t *)(ws + p.offsets), n); // BUG
  CK(cudaFree(ws));
}
