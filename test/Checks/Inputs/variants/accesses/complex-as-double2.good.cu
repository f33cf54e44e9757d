// Fixed: a user's complex type on the stack is treated as double2.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct __align__(16) Complex {
  double re, im;
};
__device__ double2 mul(const double2 &a, const double2 &b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
__global__ void k(double2 *x, double angle) {
  Complex w{cos(angle), sin(angle)};
  x[threadIdx.x] = mul(x[threadIdx.x], *reinterpret_cast<double2 *>(&w));
}
