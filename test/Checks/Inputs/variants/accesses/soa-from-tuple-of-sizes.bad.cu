// a struct of arrays is cut from one allocation in declaration order.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x)                                          \
  do {                                                 \
    cudaError_t e_ = (x);                              \
    if (e_ != cudaSuccess) {                           \
      fprintf(stderr, "%s\n", cudaGetErrorString(e_)); \
      abort();                                         \
    }                                                  \
  } while (0)
struct Soa {
  short *charge;
  float *mass;
  double *energy;
};
template <class T>
static void cut(T *&field, uintptr_t &at, size_t n) {
  field = reinterpret_cast<T *>(at); // BUG
  at += n * sizeof(T);
}
__global__ void zero(Soa s) {
  s.charge[threadIdx.x] = 0;
  s.mass[threadIdx.x] = 0;
  s.energy[threadIdx.x] = 0;
} // BUG
Soa make(size_t n) {
  void *p;
  CK(cudaMalloc(&p, n * 14 + 16));
  uintptr_t at = (uintptr_t)p;
  Soa s;
  cut(s.charge, at, n);
  cut(s.mass, at, n);
  cut(s.energy, at, n); // BUG
  zero<<<1, n>>>(s);    // BUG
  return s;
}
