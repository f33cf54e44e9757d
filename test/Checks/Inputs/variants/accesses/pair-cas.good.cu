// Fixed: a pair of ints is swapped by a 64-bit atomicCAS.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct __align__(8) Slot {
  int key, value;
};
template <class S>
__device__ bool claim(S *slot, S expect, S want) {
  unsigned long long e, w;
  memcpy(&e, &expect, 8);
  memcpy(&w, &want, 8);
  return atomicCAS(reinterpret_cast<unsigned long long *>(slot), e, w) == e;
}
struct Bucket {
  int count;
  Slot slots[7];
};
__global__ void insert(Bucket *b, const int *keys) {
  Bucket &mine = b[keys[threadIdx.x] & 1023];
  for (int i = 0; i < 7; ++i)
    if (claim(&mine.slots[i], Slot{-1, -1}, Slot{keys[threadIdx.x], 1}))
      break;
}
