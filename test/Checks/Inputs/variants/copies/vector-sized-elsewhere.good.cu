// Correct: vectors get their size in a helper, by swap and by push_back; an empty one copies nothing.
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
static void prepare(std::vector<int> &v, int n) { v.assign(n, 0); }
int run(int *d, int n) {
  std::vector<int> a, b, c, e;
  prepare(a, n);
  CK(cudaMemcpy(a.data(), d, n * 4, cudaMemcpyDeviceToHost));
  b.swap(a);
  CK(cudaMemcpy(d, b.data(), n * 4, cudaMemcpyHostToDevice));
  c.reserve(n);
  for (int i = 0; i < n; ++i)
    c.push_back(i);
  CK(cudaMemcpy(d, c.data(), n * 4, cudaMemcpyHostToDevice));
  CK(cudaMemcpy(d, e.data(), e.size() * 4, cudaMemcpyHostToDevice));
  return b[0];
}
