// Fixed: a template argument picks the allocator, and the kind the wrong way round.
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
enum class Where { Cpu,
                   Gpu };
template <Where W>
float *clone(const float *host, size_t n) {
  float *p;
  if constexpr (W == Where::Gpu)
    CK(cudaMalloc(&p, n * sizeof(float)));
  else
    p = new float[n];
  constexpr auto kind = W == Where::Gpu ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost;
  CK(cudaMemcpy(p, host, n * sizeof(float), kind));
  return p;
}
template float *clone<Where::Cpu>(const float *, size_t);
template float *clone<Where::Gpu>(const float *, size_t);
