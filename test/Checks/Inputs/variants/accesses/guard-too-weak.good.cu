// Fixed: the guard tests for 8 and the access needs 16.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
__host__ __device__ bool is_aligned(const T *p, size_t a) { return reinterpret_cast<size_t>(p) % a == 0; }
__global__ void zero(double *p, int n) {
  int i = 2 * threadIdx.x;
  if (i + 1 >= n)
    return;
  if (is_aligned(p, sizeof(double2)))
    *reinterpret_cast<double2 *>(p + i) = make_double2(0, 0);
  else
    p[i] = p[i + 1] = 0;
}
