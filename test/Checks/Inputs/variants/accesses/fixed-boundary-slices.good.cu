// Correct: each stream has a slice of a workspace, on 256-byte boundaries.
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
__global__ void k(char *ws) {
  reinterpret_cast<double2 *>(ws)[threadIdx.x] = {};
  reinterpret_cast<int *>(ws + 4096)[threadIdx.x] = 0;
}
constexpr size_t round_to(size_t n, size_t m) { return n + (m - n % m) % m; }
void run(const std::vector<cudaStream_t> &streams, size_t need) {
  size_t slice = round_to(need + 8192, 256);
  char *ws;
  CK(cudaMalloc(&ws, slice * streams.size()));
  char *at = ws;
  for (cudaStream_t s : streams) {
    k<<<1, 256, 0, s>>>(at);
    at += slice;
  }
  CK(cudaFree(ws));
}
