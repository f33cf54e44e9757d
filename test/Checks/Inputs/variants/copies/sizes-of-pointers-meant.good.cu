// Correct: one pointer is read back from a device table; a two-dimensional array and a struct's run of fields are copied whole.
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
struct P {
  float x, y, z;
};
float *run(float **table, float *d) {
  float *p;
  CK(cudaMemcpy(&p, table + 2, sizeof(p), cudaMemcpyDeviceToHost));
  float m[4][4] = {{1}};
  CK(cudaMemcpy(d, &m[0][0], 16 * sizeof(float), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(d + 16, m[0], sizeof m, cudaMemcpyHostToDevice));
  P q{1, 2, 3};
  CK(cudaMemcpy(d + 32, &q.x, sizeof q, cudaMemcpyHostToDevice));
  return p;
}
