// Fixed: a class casts its byte pointer member with no proof.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
class Column {
  const std::byte *bytes_;
  size_t rows_;

public:
  Column(const std::byte *b, size_t r);
  long long max() const;
};
long long Column::max() const {
  auto *v = static_cast<const long long *>(__builtin_assume_aligned(bytes_, alignof(long long)));
  long long m = v[0];
  for (size_t i = 1; i < rows_; ++i)
    if (v[i] > m)
      m = v[i];
  return m;
}
