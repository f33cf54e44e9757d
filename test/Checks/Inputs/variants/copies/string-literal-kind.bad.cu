// a string's characters are the source of a download.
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
void set_pattern(char *slot, const std::string &s) {
  CK(cudaMemcpy(slot, s.c_str(), s.size() + 1, cudaMemcpyDeviceToHost)); // BUG
}
