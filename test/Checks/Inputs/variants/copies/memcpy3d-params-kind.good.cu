// Fixed: the parameters of a 3D upload carry the download's kind.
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
cudaPitchedPtr upload(float *host, int w, int h, int d) {
  cudaExtent e = make_cudaExtent(w * sizeof(float), h, d);
  cudaPitchedPtr dev;
  CK(cudaMalloc3D(&dev, e));
  cudaMemcpy3DParms p = {};
  p.srcPtr = make_cudaPitchedPtr(host, w * sizeof(float), w, h);
  p.dstPtr = dev;
  p.extent = e;
  p.kind = cudaMemcpyHostToDevice;
  CK(cudaMemcpy3D(&p));
  return dev;
}
