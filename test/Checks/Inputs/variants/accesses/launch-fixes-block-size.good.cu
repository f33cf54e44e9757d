// Correct: ints sized by blockDim come before doubles, and the only launch has 256 threads.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
static __global__ void k(const double *x, double *o) {
  extern __shared__ char sm[];
  int *idx = (int *)sm;
  double *val = (double *)(sm + blockDim.x * sizeof(int));
  idx[threadIdx.x] = threadIdx.x ^ 1;
  val[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  o[threadIdx.x] = val[idx[threadIdx.x]];
}
void run(const double *x, double *o) {
  const dim3 block(256);
  k<<<1, block, block.x * 12>>>(x, o);
}
