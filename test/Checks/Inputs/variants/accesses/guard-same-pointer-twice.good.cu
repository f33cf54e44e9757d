// Fixed: a pasted guard tests one pointer twice.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define ALIGNED(p, T) (reinterpret_cast<uintptr_t>(p) % alignof(T) == 0)
template <bool Vec>
__global__ void sub(const double *a, const double *b, double *c) {
  int i = threadIdx.x;
  if (Vec) {
    double2 x = ((const double2 *)a)[i], y = ((const double2 *)b)[i];
    ((double2 *)c)[i] = {x.x - y.x, x.y - y.y};
  } else {
    c[2 * i] = a[2 * i] - b[2 * i];
    c[2 * i + 1] = a[2 * i + 1] - b[2 * i + 1];
  }
}
void run(const double *a, const double *b, double *c) {
  if (ALIGNED(a, double2) && ALIGNED(b, double2) && ALIGNED(c, double2))
    sub<true><<<1, 64>>>(a, b, c);
  else
    sub<false><<<1, 64>>>(a, b, c);
}
