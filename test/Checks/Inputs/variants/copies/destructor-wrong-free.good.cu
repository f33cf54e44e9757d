// Fixed: a destructor deletes managed memory.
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
class Particles {
  float3 *pos_;

public:
  explicit Particles(int n);
  ~Particles();
};
Particles::Particles(int n) { CK(cudaMallocManaged(&pos_, n * sizeof(float3))); }
Particles::~Particles() { cudaFree(pos_); }
