// Fixed: an array holds one device pointer a GPU, and the gather has the wrong kind.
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
void work(float *, int);
void scatter_gather(float *data, int per, int gpus) {
  float *part[8];
  for (int g = 0; g < gpus; ++g) {
    CK(cudaSetDevice(g));
    CK(cudaMalloc(&part[g], per * sizeof(float)));
  }
  for (int g = 0; g < gpus; ++g) {
    CK(cudaMemcpy(part[g], data + g * per, per * sizeof(float), cudaMemcpyHostToDevice));
    work(part[g], per);
  }
  for (int g = 0; g < gpus; ++g)
    CK(cudaMemcpy(data + g * per, part[g], per * sizeof(float), cudaMemcpyDeviceToHost));
}
