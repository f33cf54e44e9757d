// The hash gathers each 32-bit word with memcpy, which is valid at any byte offset.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename Word, typename Byte>
__device__ Word word_at(const Byte *data, size_t index) {
  Word w;
  memcpy(&w, reinterpret_cast<const unsigned char *>(data) + index * sizeof(Word), sizeof(Word));
  return w;
}

struct TextHash {
  uint32_t seed;
  __device__ uint32_t operator()(const char *text, size_t length) const {
    uint32_t h = seed;
    for (size_t i = 0; i < length / 4; ++i)
      h = (h ^ word_at<uint32_t>(text, i)) * 16777619u;
    for (size_t i = length / 4 * 4; i < length; ++i)
      h = (h ^ uint8_t(text[i])) * 16777619u;
    return h;
  }
};

__global__ void hash_strings(const char *chars, const int *starts, TextHash hash, uint32_t *out) {
  int i = threadIdx.x;
  out[i] = hash(chars + starts[i], starts[i + 1] - starts[i]);
}

int main() {
  const int host_starts[5] = {0, 5, 14, 23, 32};
  char *chars = nullptr;
  CHECK(cudaMalloc(&chars, 32));
  CHECK(cudaMemset(chars, 0, 32));
  int *starts = nullptr;
  CHECK(cudaMalloc(&starts, 5 * sizeof(int)));
  CHECK(cudaMemset(starts, 0, 5 * sizeof(int)));
  uint32_t *out = nullptr;
  CHECK(cudaMalloc(&out, 4 * sizeof(uint32_t)));
  CHECK(cudaMemset(out, 0, 4 * sizeof(uint32_t)));
  CHECK(cudaMemcpy(starts, host_starts, sizeof(host_starts), cudaMemcpyHostToDevice));
  hash_strings<<<1, 4>>>(chars, starts, TextHash{7u}, out);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
