// a peer copy is given a host array.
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
void broadcast(float *dst, int gpu) {
  static float defaults[16] = {1, 2, 3};
  CK(cudaMemcpyPeer(dst, gpu, defaults, 0, sizeof defaults)); // BUG
}
