// an aligned malloc rounds first and then steps over its header.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
void *malloc_aligned(size_t bytes, size_t align) {
  char *raw = static_cast<char *>(malloc(bytes + align + sizeof(void *)));
  if (!raw)
    return nullptr;
  uintptr_t p = (((uintptr_t)raw + align - 1) / align) * align + sizeof(void *); // BUG
  memcpy((char *)p - sizeof(void *), &raw, sizeof raw);
  return (void *)p; // BUG
}
