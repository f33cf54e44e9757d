// a crop starts at any column of a pitched 8-bit image and moves uchar4.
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
__global__ void crop(const uint8_t *src, size_t pitch, int x0, uchar4 *dst) {
  const uint8_t *p = src + blockIdx.x * pitch + x0 + 4 * threadIdx.x;
  dst[blockIdx.x * blockDim.x + threadIdx.x] = *reinterpret_cast<const uchar4 *>(p); // BUG
}
void run(int w, int h, int x0, uchar4 *dst) {
  uint8_t *img;
  size_t pitch;
  CK(cudaMallocPitch(&img, &pitch, w, h));
  CK(cudaMemset2D(img, pitch, 0, w, h));
  crop<<<h, 16>>>(img, pitch, x0, dst); // BUG
  CK(cudaFree(img));
}
