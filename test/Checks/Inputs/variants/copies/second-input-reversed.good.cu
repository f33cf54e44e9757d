// Fixed: of two uploads, the second runs backwards over data read from a file.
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
__global__ void mul(const float *a, const float *b, float *c) { c[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x]; }
void run(FILE *f, float *out) {
  float a[128], b[128], *da, *db;
  if (fread(a, 4, 128, f) + fread(b, 4, 128, f) != 256)
    return;
  CK(cudaMalloc(&da, sizeof a));
  CK(cudaMalloc(&db, sizeof b));
  CK(cudaMemcpy(da, a, sizeof a, cudaMemcpyDefault));
  CK(cudaMemcpy(db, b, sizeof b, cudaMemcpyDefault));
  mul<<<1, 128>>>(da, db, out);
  CK(cudaFree(da));
  CK(cudaFree(db));
}
