// a wmma load uses a leading dimension of 20 halves.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mma.h>
using namespace nvcuda;
constexpr int LD = 16 + 4;
__global__ void square(const half *a, float *c) {
  __shared__ __align__(32) half s[16 * LD];
  for (int i = threadIdx.x; i < 256; i += 32)
    s[i / 16 * LD + i % 16] = a[i];
  __syncwarp();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> fb;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> fc;
  wmma::fill_fragment(fc, 0.f);
  wmma::load_matrix_sync(fa, s, LD); // BUG
  wmma::load_matrix_sync(fb, s, LD); // BUG
  wmma::mma_sync(fc, fa, fb, fc);
  wmma::store_matrix_sync(c, fc, 16, wmma::mem_row_major);
}
