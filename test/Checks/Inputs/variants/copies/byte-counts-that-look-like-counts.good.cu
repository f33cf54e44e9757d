// Correct: byte buffers, a byte count in a variable, and a partial copy.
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
#include <string>
#include <vector>
char *text(const std::string &s) {
  char *d;
  CK(cudaMalloc(&d, s.size() + 1));
  CK(cudaMemcpy(d, s.c_str(), s.size() + 1, cudaMemcpyHostToDevice));
  return d;
}
float *blob(const std::vector<uint8_t> &b) {
  float *d;
  CK(cudaMalloc(&d, b.size()));
  CK(cudaMemcpy(d, b.data(), b.size(), cudaMemcpyHostToDevice));
  return d;
}
float *sized(const float *h, size_t n) {
  float *d;
  CK(cudaMalloc(&d, n));
  CK(cudaMemcpy(d, h, n, cudaMemcpyHostToDevice));
  return d;
}
void head(const float *d) {
  float h[100];
  CK(cudaMemcpy(h, d, 10 * sizeof(float), cudaMemcpyDeviceToHost));
  printf("%f", h[9]);
}
