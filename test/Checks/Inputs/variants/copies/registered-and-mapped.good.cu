// Correct: registered host memory reaches a kernel.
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
__global__ void inc(int *p) { ++p[threadIdx.x]; }
void run(std::vector<int> &v) {
  CK(cudaHostRegister(v.data(), v.size() * sizeof(int), cudaHostRegisterMapped));
  int *d;
  CK(cudaHostGetDevicePointer(&d, v.data(), 0));
  inc<<<1, v.size()>>>(d);
  inc<<<1, v.size()>>>(v.data());
  CK(cudaDeviceSynchronize());
  CK(cudaHostUnregister(v.data()));
}
