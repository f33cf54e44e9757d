// Fixed: a locked allocator computes its padding in a lambda and drops it.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
struct Chunk {
  std::byte *cursor, *limit;
  std::mutex lock;
};
template <class F>
static void locked(std::mutex &m, F f) {
  std::lock_guard<std::mutex> g(m);
  f();
}
std::byte *grab(Chunk &c, std::size_t n, std::size_t a) {
  std::byte *got = nullptr;
  locked(c.lock, [&] {
    std::size_t skip = (a - reinterpret_cast<std::uintptr_t>(c.cursor) % a) % a;
    if (c.cursor + skip + n > c.limit)
      return;
    got = c.cursor + skip;
    c.cursor += skip + n;
  });
  return got;
}
