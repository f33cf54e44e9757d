// Fixed: the address of a packed member escapes to a helper that takes a plain pointer.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#pragma pack(push, 1)
struct Record {
  uint8_t tag;
  uint32_t length;
  uint64_t stamp;
};
#pragma pack(pop)
static uint64_t later(const uint64_t *a, uint64_t b) { return *a > b ? *a : b; }
uint64_t newest(const Record *r, int n) {
  uint64_t t = 0;
  for (int i = 0; i < n; ++i) {
    uint64_t s = r[i].stamp;
    t = later(&s, t);
  }
  return t;
}
