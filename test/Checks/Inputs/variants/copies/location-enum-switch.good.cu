// Correct: an enum picks allocator, copy and deallocator in three functions.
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
enum Loc { HOST,
           PINNED,
           DEVICE };
void *get(size_t n, Loc l) {
  void *p = 0;
  switch (l) {
  case HOST:
    p = calloc(n, 1);
    break;
  case PINNED:
    CK(cudaMallocHost(&p, n));
    break;
  case DEVICE:
    CK(cudaMalloc(&p, n));
  }
  return p;
}
void put(void *p, Loc l) {
  switch (l) {
  case HOST:
    free(p);
    break;
  case PINNED:
    cudaFreeHost(p);
    break;
  case DEVICE:
    cudaFree(p);
  }
}
void set(void *p, size_t n, Loc l) {
  if (l == DEVICE)
    CK(cudaMemset(p, 1, n));
  else
    memset(p, 1, n);
}
struct Ctx {
  Loc where;
};
void run(const Ctx *c, size_t n) {
  void *p = get(n, c->where);
  set(p, n, c->where);
  put(p, c->where);
}
