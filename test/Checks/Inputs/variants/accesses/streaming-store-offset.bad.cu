// __stcs writes a float2 at an odd index.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__global__ void k(float2 *out2, const float *x) {
  float *out = (float *)out2;
  __stcs(reinterpret_cast<float2 *>(out + 2 * threadIdx.x + 1), make_float2(x[0], x[1])); // BUG
}
