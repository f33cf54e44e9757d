// a wmma store goes to a tile four floats into an allocation.
// clang-format off
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e_)); abort(); } } while (0)
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void k(float *c) { fragment<accumulator, 16, 16, 16, float> f; fill_fragment(f, 1.f); store_matrix_sync(c, f, 64, mem_row_major); }  // BUG
float *run() {
  float *c; CK(cudaMalloc(&c, 64 * 64 * sizeof(float)));
  k<<<1, 32>>>(c + 4);  // BUG
  return c;
}
