#include <cuda_runtime.h>
namespace gpu {
void *allocate(size_t bytes);
void pin(void **out, size_t bytes);
void upload(void *to, const void *from, size_t bytes);
void copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
} // namespace gpu
#ifdef WITH_TABLE
struct Key {
  int low, high;
};
__global__ void isEmpty(const long *slot, bool *out) {
  Key empty = {-1, -1};
  *out = *slot == *reinterpret_cast<const long *>(&empty);
}
#endif
__global__ void word(const char *bytes, int at, int *out) { *out = *(const int *)(bytes + at); }
__global__ void known(const char *bytes, int *out) { *out = *(const int *)bytes; } // NOLINT(cuplumb-byte-cast)
__global__ void quad(const float *row, float4 *out) { *out = *(const float4 *)row; }
__global__ void second(float4 *out) {
  alignas(16) __shared__ float tile[64];
  tile[threadIdx.x] = 1;
  *out = *(float4 *)(tile + 1);
}
void wrongWay() {
  float input[4] = {1, 2, 3, 4};
  void *buffer = gpu::allocate(sizeof input);
  gpu::upload(input, buffer, sizeof input);
}
void wrongKind() {
  float input[4] = {1, 2, 3, 4};
  gpu::copy(gpu::allocate(sizeof input), input, sizeof input, cudaMemcpyDeviceToHost);
}
void tooMuch() {
  float input[4] = {1, 2, 3, 4};
  gpu::upload(gpu::allocate(64), input, 64);
}
void wrongFree() {
  void *staging;
  gpu::pin(&staging, 64);
  cudaFree(staging);
}
