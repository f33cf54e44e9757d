// The host derives the vector width from the combined low bits of both addresses and the row size before choosing a kernel.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename Unit>
__global__ void copy_rows(char *to, const char *from, size_t row_bytes) {
  Unit *out = reinterpret_cast<Unit *>(to + blockIdx.x * row_bytes);
  const Unit *in = reinterpret_cast<const Unit *>(from + blockIdx.x * row_bytes);
  for (size_t i = threadIdx.x; i < row_bytes / sizeof(Unit); i += blockDim.x)
    out[i] = in[i];
}

static int usable_width(const void *a, const void *b, size_t row_bytes) {
  const uintptr_t bits = uintptr_t(a) | uintptr_t(b) | row_bytes;
  if ((bits & 15) == 0)
    return 16;
  if ((bits & 3) == 0)
    return 4;
  return 1;
}

void copy_matrix(char *to, const char *from, int rows, size_t row_bytes) {
  switch (usable_width(to, from, row_bytes)) {
  case 16:
    copy_rows<uint4><<<rows, 32>>>(to, from, row_bytes);
    break;
  case 4:
    copy_rows<uint32_t><<<rows, 32>>>(to, from, row_bytes);
    break;
  default:
    copy_rows<char><<<rows, 32>>>(to, from, row_bytes);
    break;
  }
}

int main() {
  char *from = nullptr;
  CHECK(cudaMalloc(&from, 1024));
  CHECK(cudaMemset(from, 0, 1024));
  char *to = nullptr;
  CHECK(cudaMalloc(&to, 1024));
  CHECK(cudaMemset(to, 0, 1024));
  copy_matrix(to, from, 4, 64);
  copy_matrix(to + 4, from, 4, 64);
  copy_matrix(to, from + 1, 4, 64);
  copy_matrix(to, from, 4, 37);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
