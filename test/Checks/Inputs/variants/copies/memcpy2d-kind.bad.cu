// a pitched image is downloaded with the upload's kind.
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
void render(unsigned char *, size_t, int, int);
void snapshot(unsigned char *pixels, int w, int h) {
  unsigned char *img;
  size_t pitch;
  CK(cudaMallocPitch(&img, &pitch, w, h));
  render(img, pitch, w, h);
  CK(cudaMemcpy2D(pixels, w, img, pitch, w, h, cudaMemcpyHostToDevice)); // BUG
  CK(cudaFree(img));
}
