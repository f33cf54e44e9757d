// in a time loop, each frame's download is swapped.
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
#include <vector>
__global__ void frame(uchar4 *px, int t) { px[threadIdx.x] = make_uchar4(t, 0, 0, 255); }
void show(const uchar4 *, int);
void animate(int n, int frames) {
  std::vector<uchar4> img(n);
  uchar4 *d;
  CK(cudaMalloc(&d, n * sizeof(uchar4)));
  for (int t = 0; t < frames; ++t) {
    frame<<<1, n>>>(d, t);
    CK(cudaMemcpy(d, img.data(), n * sizeof(uchar4), cudaMemcpyDefault)); // BUG
    show(img.data(), n);
  }
  CK(cudaFree(d));
}
