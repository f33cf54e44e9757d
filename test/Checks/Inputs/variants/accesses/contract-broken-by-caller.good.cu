// Fixed: a helper states its alignment, and a caller in view breaks it.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
static float dot4(const float *a) {
  const float4 *v = static_cast<const float4 *>(__builtin_assume_aligned(a, 16));
  return v->x * v->y + v->z * v->w;
}
float energy() {
  alignas(16) float state[12] = {1, 2, 3, 4, 5, 6, 7, 8};
  return dot4(state) + dot4(state + 8);
}
