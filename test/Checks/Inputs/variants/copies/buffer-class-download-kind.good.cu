// Fixed: a buffer class downloads with the upload's kind; nothing calls it here.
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
class Volume {
  float *voxels_ = nullptr;
  size_t n_ = 0;

public:
  void resize(size_t n);
  void read(float *out) const;
};
void Volume::resize(size_t n) {
  CK(cudaFree(voxels_));
  CK(cudaMalloc(&voxels_, n * sizeof(float)));
  n_ = n;
}
void Volume::read(float *out) const {
  CK(cudaMemcpy(out, voxels_, n_ * sizeof(float), cudaMemcpyDeviceToHost));
}
