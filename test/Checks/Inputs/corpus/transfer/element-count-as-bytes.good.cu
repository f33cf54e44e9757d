// A helper multiplies its count of doubles by the element size before copying.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                   \
  do {                                                \
    cudaError_t status_ = (call);                     \
    if (status_ != cudaSuccess) {                     \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, \
                   cudaGetErrorString(status_));      \
      std::exit(1);                                   \
    }                                                 \
  } while (0)

template <typename T>
T *allocate(size_t count) {
  T *p = nullptr;
  CHECK(cudaMalloc(&p, count * sizeof(T)));
  CHECK(cudaMemset(p, 0, count * sizeof(T)));
  return p;
}

__global__ void clamp_above(double *values, double limit) {
  double &v = values[blockIdx.x * blockDim.x + threadIdx.x];
  if (v > limit)
    v = limit;
}

void clamped_copy(const double *d_raw, double *d_safe, int groups, int members) {
  CHECK(cudaMemcpy(d_safe, d_raw, groups * members * sizeof(double), cudaMemcpyDeviceToDevice));
  clamp_above<<<groups, members>>>(d_safe, 4.0);
  CHECK(cudaGetLastError());
}

int main() {
  const int groups = 8, members = 24, count = groups * members;
  std::vector<double> h_values(count, 9.0);
  double *d_raw = allocate<double>(count), *d_safe = allocate<double>(count);
  CHECK(cudaMemcpy(d_raw, h_values.data(), count * sizeof(double), cudaMemcpyHostToDevice));
  clamped_copy(d_raw, d_safe, groups, members);
  CHECK(cudaMemcpy(h_values.data(), d_safe, count * sizeof(double), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_raw));
  CHECK(cudaFree(d_safe));
  for (double v : h_values)
    if (v != 4.0)
      return 1;
  return 0;
}
