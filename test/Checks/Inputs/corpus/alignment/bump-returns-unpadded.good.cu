// The bump allocator returns the address after the padding it reserved.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

struct Heap {
  unsigned char *cursor;
  unsigned char *limit;

  __device__ void *take(size_t bytes, size_t align) {
    size_t gap = align - 1 - ((size_t)cursor + align - 1) % align;
    if (cursor + gap + bytes > limit)
      return nullptr;
    unsigned char *result = cursor + gap;
    cursor += gap + bytes;
    return result;
  }

  template <typename T>
  __device__ T *make(size_t count) {
    return static_cast<T *>(take(count * sizeof(T), alignof(T)));
  }
};

__global__ void build_lists(unsigned char *memory, size_t size, int label_len) {
  Heap heap{memory, memory + size};
  char *label = heap.make<char>(label_len);
  long long *links = heap.make<long long>(4);
  if (!label || !links)
    return;
  label[0] = 'a';
  for (int i = 0; i < 4; ++i)
    links[i] = (long long)label_len << (20 + i);
}

int main() {
  unsigned char *memory = nullptr;
  CHECK(cudaMalloc(&memory, 1024));
  CHECK(cudaMemset(memory, 0, 1024));
  build_lists<<<1, 1>>>(memory, 1024, 5);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
