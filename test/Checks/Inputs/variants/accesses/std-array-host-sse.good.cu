// Fixed: a std::array of floats is read as a 16-byte vector on the host.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <array>
typedef float v4 __attribute__((vector_size(16)));
float hsum(float a, float b) {
  alignas(16) std::array<float, 4> t = {a, b, a * b, 1};
  v4 v = *reinterpret_cast<const v4 *>(t.data());
  return v[0] + v[1] + v[2] + v[3];
}
