// a payload behind a one-byte tag is cast to float.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>
float first_value(const std::vector<std::byte> &message) {
  const std::byte *p = message.data();
  if (*p++ != std::byte{7})
    return 0;
  return *reinterpret_cast<const float *>(p); // BUG
}
