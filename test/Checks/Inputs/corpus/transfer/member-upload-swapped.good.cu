// An upload between two members set in the constructor lists the device member as its destination.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                   \
  do {                                                \
    cudaError_t status_ = (call);                     \
    if (status_ != cudaSuccess) {                     \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, \
                   cudaGetErrorString(status_));      \
      std::exit(1);                                   \
    }                                                 \
  } while (0)

__global__ void warm(float *level, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    level[i] += 10.0f;
}

class Pond {
public:
  explicit Pond(int count) : count_(count) {
    CHECK(cudaHostAlloc(&arena_, 2 * bytes(), cudaHostAllocDefault));
    fields_.depth = arena_;
    fields_.heat = arena_ + count;
    CHECK(cudaMalloc(&fields_.twin, bytes()));
  }
  Pond(const Pond &) = delete;
  ~Pond() {
    CHECK(cudaFree(fields_.twin));
    CHECK(cudaFreeHost(arena_));
  }
  void seed();
  float advance();

private:
  size_t bytes() const { return count_ * sizeof(float); }
  struct {
    float *depth, *heat, *twin;
  } fields_;
  float *arena_;
  int count_;
};

void Pond::seed() {
  for (int i = 0; i < count_; ++i) {
    fields_.depth[i] = 1.0f;
    fields_.heat[i] = float(i);
  }
  CHECK(cudaMemcpy(fields_.twin, fields_.heat, bytes(), cudaMemcpyHostToDevice));
}

float Pond::advance() {
  warm<<<(count_ + 63) / 64, 64>>>(fields_.twin, count_);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(fields_.heat, fields_.twin, bytes(), cudaMemcpyDeviceToHost));
  return fields_.heat[count_ - 1];
}

int main() {
  Pond pond(200);
  pond.seed();
  return pond.advance() == 209.0f ? 0 : 1;
}
