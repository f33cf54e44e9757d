// Correct: dynamic shared memory is cast to a struct, with a union inside and a second stage behind it.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Storage {
  union {
    float a[8][33];
    double partial[32];
  };
  alignas(16) short b[64];
  int flag;
};
__global__ void k(const uint4 *in, int stages) {
  extern __shared__ char smem[];
  for (int s = 0; s < stages; ++s) {
    Storage &st = *reinterpret_cast<Storage *>(smem + s * sizeof(Storage));
    if (threadIdx.x < 8)
      reinterpret_cast<uint4 *>(st.b)[threadIdx.x] = in[threadIdx.x];
    st.partial[threadIdx.x % 32] = 0;
  }
}
