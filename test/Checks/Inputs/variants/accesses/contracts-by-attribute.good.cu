// Correct: allocators from other files state their alignment by attributes.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
__attribute__((assume_aligned(64))) char *scratch();
__attribute__((alloc_align(2))) unsigned char *grab(size_t n, size_t a);
void f(int n) {
  reinterpret_cast<double *>(scratch() + 32)[n] = 0;
  reinterpret_cast<float4 *>(grab(n * 16, 16))[0] = {};
  char *m = static_cast<char *>(aligned_alloc(32, 64));
  *reinterpret_cast<double2 *>(m + 16) = {};
  free(m);
  char *w = new char[n * 8];
  *reinterpret_cast<double *>(w) = 0;
  delete[] w;
}
