// Fixed: the size of a pointer stands for the size of the struct.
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
struct Config {
  float dt, g;
  int steps, cells;
  double tol;
};
void push(Config *dev, const Config *cfg) {
  CK(cudaMemcpy(dev, cfg, sizeof(*cfg), cudaMemcpyHostToDevice));
}
