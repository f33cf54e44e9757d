// Correct: buffers are filled by fread, by a function from another file and through a pointer table.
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
void generate(float *, int);
__global__ void fill_all(float **t) { t[blockIdx.x][threadIdx.x] = 1; }
float run(FILE *f, int n) {
  std::vector<float> h(n);
  float *d, **table;
  CK(cudaMalloc(&d, n * 4));
  CK(cudaMalloc(&table, sizeof(float *)));
  CK(cudaMemcpy(table, &d, sizeof(float *), cudaMemcpyHostToDevice));
  for (float &x : h)
    x = -1;
  fill_all<<<1, n>>>(table);
  CK(cudaMemcpy(h.data(), d, n * 4, cudaMemcpyDeviceToHost));
  float first = h[0];
  generate(d, n);
  if (fread(h.data(), 4, n, f) != size_t(n))
    return 0;
  CK(cudaMemcpy(d, h.data(), n * 4, cudaMemcpyHostToDevice));
  return first + h[0];
}
