// Correct: a device pointer's own bytes are copied into a device struct.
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
struct List {
  int n;
  float *v;
};
List *deep(const float *h, int n) {
  List *d;
  float *v;
  CK(cudaMalloc(&d, sizeof(List)));
  CK(cudaMalloc(&v, n * sizeof(float)));
  CK(cudaMemcpy(v, h, n * sizeof(float), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(&d->v, &v, sizeof(v), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(&d->n, &n, sizeof n, cudaMemcpyHostToDevice));
  return d;
}
