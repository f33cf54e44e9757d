// Correct: a correct allocator grows downward, and another falls back on aligned_alloc.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Down {
  uintptr_t lo, top;
};
void *down(Down &d, size_t n, size_t a) {
  uintptr_t p = (d.top - n) & ~(a - 1);
  if (p < d.lo)
    return nullptr;
  d.top = p;
  return (void *)p;
}
void *any(Down &d, size_t n, size_t a) {
  if (void *p = down(d, n, a))
    return p;
  return aligned_alloc(a, (n + a - 1) / a * a);
}
char *end_of_padded(char *p, size_t n, size_t grain) { return p + (n + grain - 1) / grain * grain; }
