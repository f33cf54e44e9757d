// memory from a wrapper with an out-parameter is uploaded to as if it were on the host.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
static bool reserve(T *&p, size_t n) { return cudaMalloc(reinterpret_cast<void **>(&p), n * sizeof(T)) == cudaSuccess; }
int *to_gpu(const int *src, size_t n, cudaStream_t s) {
  int *p = nullptr;
  if (!reserve(p, n))
    return nullptr;
  cudaMemcpyAsync(p, src, n * sizeof *p, cudaMemcpyDeviceToHost, s); // BUG
  return p;
}
