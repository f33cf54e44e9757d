// an allocator rounds the size to the alignment and leaves the cursor as it is.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
class Scratch {
  char *cur_, *end_;

public:
  __host__ __device__ void *get(size_t n, size_t align) {
    n = (n + align - 1) & ~(align - 1);
    if (cur_ + n > end_)
      return nullptr;
    void *p = cur_; // BUG
    cur_ += n;
    return p; // BUG
  }
};
