// Fixed: a typed stack rounds to a word whatever the type.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Stack {
  alignas(16) unsigned char mem[512];
  unsigned top = 0;
  template <class T>
  __device__ T &push() {
    top = (top + alignof(T) - 1) / alignof(T) * alignof(T);
    T *p = reinterpret_cast<T *>(&mem[top]);
    top += sizeof(T);
    return *p;
  }
};
__global__ void k(double *o) {
  Stack s;
  int &depth = s.push<int>();
  double &t = s.push<double>();
  depth = 1;
  t = *o;
  *o = t + depth;
}
