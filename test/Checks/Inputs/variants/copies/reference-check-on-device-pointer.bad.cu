// a CPU reference function is handed the device buffer.
// clang-format off
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e_)); abort(); } } while (0)
static double norm(const double *x, int n) { double s = 0; for (int i = 0; i < n; ++i) s += x[i] * x[i]; return s; }  // BUG
double check(const double *h, int n) {
  double *d; CK(cudaMalloc(&d, n * 8)); CK(cudaMemcpy(d, h, n * 8, cudaMemcpyHostToDevice));
  double r = norm(d, n);  // BUG
  CK(cudaFree(d)); return r;
}
