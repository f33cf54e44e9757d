// The widest width that divides both addresses and the size is found by halving.
#include <cstdint>
#include <cuda_runtime.h>

template <class T>
__global__ void move(const char *from, char *to, size_t count) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    reinterpret_cast<T *>(to)[i] = reinterpret_cast<const T *>(from)[i];
}

void copyBytes(const char *from, char *to, size_t bytes) {
  size_t width = 16;
  while ((reinterpret_cast<uintptr_t>(from) | reinterpret_cast<uintptr_t>(to) | bytes) % width != 0)
    width = width / 2;
  if (width == 16)
    move<uint4><<<64, 256>>>(from, to, bytes / 16);
  else if (width == 8)
    move<uint2><<<64, 256>>>(from, to, bytes / 8);
  else if (width == 4)
    move<unsigned><<<64, 256>>>(from, to, bytes / 4);
  else
    move<char><<<64, 256>>>(from, to, bytes);
}
