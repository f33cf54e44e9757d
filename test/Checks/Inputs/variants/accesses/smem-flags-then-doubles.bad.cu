// dynamic shared memory holds one flag a thread, then doubles.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void masked_sum(const double *x, int n, double *out) {
  extern __shared__ unsigned char smem[];
  bool *valid = (bool *)smem;
  double *part = (double *)(valid + blockDim.x); // BUG
  int t = threadIdx.x;
  valid[t] = t < n;
  part[t] = valid[t] ? x[t] : 0; // BUG
  __syncthreads();
  if (!t)
    for (int i = 0; i < blockDim.x; ++i)
      if (valid[i])
        *out += part[i]; // BUG
}
