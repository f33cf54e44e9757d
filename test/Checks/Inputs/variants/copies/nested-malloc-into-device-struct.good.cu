// Fixed: cudaMalloc stores its result in a struct that lives on the device.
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
struct Graph {
  int *edges;
  int n;
};
Graph *create(int n) {
  Graph *g;
  CK(cudaMalloc(&g, sizeof(Graph)));
  Graph h{nullptr, n};
  CK(cudaMalloc(&h.edges, n * sizeof(int)));
  CK(cudaMemcpy(g, &h, sizeof h, cudaMemcpyHostToDevice));
  return g;
}
