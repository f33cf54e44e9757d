// Correct: unaligned values are reached through a packed wrapper and an under-aligned typedef.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
struct __attribute__((packed)) Unaligned {
  T v;
};
typedef uint32_t u32_any __attribute__((aligned(1)));
struct Bytes3 {
  char c[3];
};
__global__ void k(const char *p, double *o) {
  o[0] = reinterpret_cast<const Unaligned<double> *>(p + threadIdx.x)->v;
  o[1] = *reinterpret_cast<const u32_any *>(p + 1);
  o[2] = reinterpret_cast<const Bytes3 *>(p + 5)->c[2];
}
