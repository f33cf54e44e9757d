// the padding is the remainder, not what is missing from it.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Region {
  uint8_t *next;
  size_t left;
};
extern "C" void *region_alloc(Region *r, size_t size, size_t boundary) {
  size_t over = (uintptr_t)r->next & (boundary - 1);
  size_t pad = over;
  if (pad + size > r->left)
    return NULL;
  uint8_t *p = r->next + pad; // BUG
  r->next = p + size;
  r->left -= pad + size;
  return p; // BUG
}
