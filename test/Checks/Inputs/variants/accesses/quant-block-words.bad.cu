// the bytes of a quantised block follow a 2-byte scale and are read as ints.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
struct block_q8 {
  half d;
  int8_t qs[32];
};
static __device__ __forceinline__ int get_int(const void *x, int i) {
  return ((const int *)x)[i]; // BUG
}
__global__ void dot(const block_q8 *w, const int *act, float *out) {
  const block_q8 *b = w + blockIdx.x;
  int s = 0;
  for (int i = 0; i < 8; ++i)
    s = __dp4a(get_int(b->qs, i), act[i], s); // BUG
  out[blockIdx.x] = s * __half2float(b->d);
}
