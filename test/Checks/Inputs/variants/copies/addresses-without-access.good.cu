// Correct: the host takes addresses and sizes in device memory and reads nothing.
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
struct Rec {
  int id;
  float v[8];
};
__global__ void k(float *v, int &id) { v[threadIdx.x] = id; }
void run(int i) {
  Rec *r;
  CK(cudaMalloc(&r, 10 * sizeof *r));
  CK(cudaMemset(r, 0, 10 * sizeof(r[0])));
  Rec &one = r[i];
  k<<<1, 8>>>(one.v, one.id);
  printf("%p %zu\n", (void *)&r[3].v[2], sizeof(r->v));
  CK(cudaFree(r));
}
