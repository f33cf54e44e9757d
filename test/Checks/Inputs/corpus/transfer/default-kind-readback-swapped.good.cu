// The copy after the kernel names the host vector first, so the inferred kind fetches the output.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

template <typename T>
struct View {
  T *base;
  __device__ T &operator[](int i) const { return base[i]; }
};
template <typename T>
View<T> view_of(T *p) { return View<T>{p}; }

template <int Gain>
__global__ void amplify(View<int> from, View<int> to, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    to[i] = from[i] * Gain;
}

template <int Gain>
bool trial(int count) {
  std::vector<int> samples(count), louder(count);
  for (int i = 0; i < count; ++i)
    samples[i] = i + 1;
  const size_t bytes = count * sizeof(int);
  int *first, *second;
  require(cudaMalloc(&first, bytes));
  require(cudaMalloc(&second, bytes));
  require(cudaMemcpy(first, samples.data(), bytes, cudaMemcpyDefault));
  amplify<Gain><<<(count + 127) / 128, 128>>>(view_of(first), view_of(second), count);
  require(cudaGetLastError());
  require(cudaMemcpy(louder.data(), second, bytes, cudaMemcpyDefault));
  bool ok = true;
  for (int i = 0; i < count; ++i)
    ok = ok && louder[i] == samples[i] * Gain;
  require(cudaFree(first));
  require(cudaFree(second));
  return ok;
}

int main() { return trial<2>(1000) && trial<5>(3000) ? 0 : 1; }
