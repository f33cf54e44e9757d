// Fixed: a stack buffer of chars is used as a header with 64-bit fields.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct FileHeader {
  uint32_t magic, version;
  uint64_t count;
};
uint64_t element_count(FILE *f) {
  alignas(FileHeader) char raw[sizeof(FileHeader)];
  if (fread(raw, 1, sizeof raw, f) != sizeof raw)
    return 0;
  const auto *h = reinterpret_cast<const FileHeader *>(raw);
  return h->magic == 0x1234 ? h->count : 0;
}
