// Fixed: the host stores a flag in the arguments after testing the input alone.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Job {
  const short *in;
  short *out;
  int n;
  bool wide;
};
__global__ void k(Job j) {
  if (j.wide)
    ((short4 *)j.out)[threadIdx.x] = ((const short4 *)j.in)[threadIdx.x];
  else
    for (int i = 0; i < 4; ++i)
      j.out[4 * threadIdx.x + i] = j.in[4 * threadIdx.x + i];
}
void run(const short *in, short *out, int n) {
  Job j{in, out, n, false};
  j.wide = (size_t)in % sizeof(short4) == 0 && (size_t)out % sizeof(short4) == 0;
  k<<<1, n / 4>>>(j);
}
