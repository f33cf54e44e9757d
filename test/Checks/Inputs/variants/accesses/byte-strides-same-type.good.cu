// Correct: a tensor goes through char and byte strides back to its own type; a void base is cast.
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
struct Tensor {
  void *data;
  size_t nb[3];
};
template <class T>
__device__ T *row(T *base, size_t pitch, int y) { return (T *)((char *)base + y * pitch); }
__global__ void a(float *p, size_t pitch) { row(p, pitch, blockIdx.x)[threadIdx.x] = 0; }
__global__ void b(Tensor t) { static_cast<float *>(t.data)[threadIdx.x] = 0; }
__global__ void c(cudaPitchedPtr v, int h) {
  char *slice = (char *)v.ptr + blockIdx.y * v.pitch * h;
  ((float *)(slice + blockIdx.x * v.pitch))[threadIdx.x] = 0;
}
void go(int w, int h, int d) {
  cudaPitchedPtr v;
  CK(cudaMalloc3D(&v, make_cudaExtent(w * 4, h, d)));
  c<<<dim3(h, d), w>>>(v, h);
  CK(cudaFree(v.ptr));
}
