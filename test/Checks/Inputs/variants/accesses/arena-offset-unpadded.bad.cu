// an arena with no caller rounds the end of the block and not its start.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct LinearArena {
  uintptr_t head, end;
  void *allocate(size_t size, size_t alignment);
};
void *LinearArena::allocate(size_t size, size_t alignment) {
  uintptr_t aligned = (head + alignment - 1) & ~(alignment - 1);
  if (aligned + size > end)
    return nullptr;
  void *result = reinterpret_cast<void *>(head); // BUG
  head = aligned + size;
  return result; // BUG
}
