// Correct: one struct type describes a host matrix and a device matrix.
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
struct Mat {
  int w, h;
  float *e;
};
Mat host_mat(int w, int h) {
  Mat m{w, h, (float *)calloc(w * h, 4)};
  return m;
}
Mat device_mat(int w, int h) {
  Mat m{w, h, nullptr};
  CK(cudaMalloc(&m.e, w * h * 4));
  return m;
}
void up(Mat d, Mat s) { CK(cudaMemcpy(d.e, s.e, s.w * s.h * 4, cudaMemcpyHostToDevice)); }
void down(Mat d, Mat s) { CK(cudaMemcpy(d.e, s.e, s.w * s.h * 4, cudaMemcpyDeviceToHost)); }
float trace(const Mat &m) {
  float t = 0;
  for (int i = 0; i < m.w; ++i)
    t += m.e[i * m.w + i];
  return t;
}
