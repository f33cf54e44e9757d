// a global device pointer is set in one function and read back with the wrong kind in another.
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
static struct {
  double *field;
  int cells;
} g;
void sim_init(int cells) {
  g.cells = cells;
  CK(cudaMalloc((void **)&g.field, cells * sizeof(double)));
  CK(cudaMemset(g.field, 0, cells * sizeof(double)));
}
double sim_probe(double *all, int i) {
  CK(cudaMemcpy(all, g.field, g.cells * sizeof(double), cudaMemcpyHostToDevice)); // BUG
  return all[i];
}
