// Fixed: the address of a member pointer is given to cudaMemset.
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
struct Queue {
  int *head;
  void init() { CK(cudaMalloc(&head, sizeof(int))); }
  void clear(cudaStream_t s) { CK(cudaMemsetAsync(head, 0, sizeof(int), s)); }
};
Queue make(cudaStream_t s) {
  Queue q;
  q.init();
  q.clear(s);
  return q;
}
