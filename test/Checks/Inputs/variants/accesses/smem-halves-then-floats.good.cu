// Fixed: attention keeps head_dim halves, then floats, in dynamic shared memory.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
__global__ void attend(const half *q, int head_dim, int seq, float *o) {
  extern __shared__ __align__(16) char buf[];
  size_t off = 0;
  half *sq = reinterpret_cast<half *>(buf + off);
  off += head_dim * sizeof(half);
  off = (off + 15) & -16;
  float *logits = reinterpret_cast<float *>(buf + off);
  for (int i = threadIdx.x; i < head_dim; i += blockDim.x)
    sq[i] = q[i];
  __syncthreads();
  for (int t = threadIdx.x; t < seq; t += blockDim.x)
    logits[t] = __half2float(sq[t % head_dim]);
  __syncthreads();
  *o = logits[0];
}
