// Correct: the low bits of a pointer carry a tag and are masked off.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct alignas(8) Leaf {
  double v;
};
__device__ uintptr_t tag(Leaf *l, int t) { return reinterpret_cast<uintptr_t>(l) | t; }
__global__ void k(Leaf *l, const uintptr_t *links, double *o) {
  uintptr_t t = tag(l + threadIdx.x, 1);
  *o = reinterpret_cast<Leaf *>(t & ~uintptr_t(7))->v + reinterpret_cast<Leaf *>(t - 1)->v + reinterpret_cast<Leaf *>(links[0])->v;
}
