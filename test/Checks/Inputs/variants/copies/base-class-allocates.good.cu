// Fixed: a base class allocates, and a derived class saves with the wrong kind.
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
struct Layer {
  float *w;
  int n;
  explicit Layer(int n) : n(n) {
    CK(cudaMalloc(&w, n * sizeof(float)));
    CK(cudaMemset(w, 0, n * sizeof(float)));
  }
  virtual void save(float *) const = 0;
};
struct Dense : Layer {
  using Layer::Layer;
  void save(float *to) const override;
};
void Dense::save(float *to) const { CK(cudaMemcpy(to, w, n * sizeof(float), cudaMemcpyDeviceToHost)); }
Layer *dense(int n) { return new Dense(n); }
