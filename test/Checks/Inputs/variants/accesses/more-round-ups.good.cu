// Correct: five ways to round a pointer, and two to round it down.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
template <class T>
__host__ __device__ constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
#define ALIGN_UP(x, a) ((((x) - 1) | ((a) - 1)) + 1)
void a(char *p) { *(double *)ALIGN_UP((uintptr_t)p, 8) = 1; }
void b(char *p) {
  size_t r = (size_t)p % 16;
  if (r)
    p += 16 - r;
  *(float4 *)p = {};
}
void c(char *p) { *(uint64_t *)(ceil_div<uintptr_t>((uintptr_t)p, 8) * 8) = 2; }
void d(char *p) {
  p += -(intptr_t)p & 15;
  *(int4 *)p = {};
}
void e(char *p, size_t room) {
  void *q = p;
  if (std::align(16, 16, q, room))
    *static_cast<float4 *>(q) = {};
}
void f(char *p) { *(int *)(p - ((uintptr_t)p & 3)) = 3; }
void g(char *p) {
  size_t m = (size_t)p & 7;
  *(long *)(m ? p + (8 - m) : p) = 4;
}
