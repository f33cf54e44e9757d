// Managed memory may be touched by host code, passed to kernels and used on either side of a copy.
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

__global__ void add_bonus(int *cells, int bonus) { cells[threadIdx.x] += bonus; }

int main() {
  const int count = 32;
  int *shared = nullptr, *scratch = nullptr, plain[count];
  CHECK(cudaMallocManaged(&shared, sizeof plain));
  CHECK(cudaMalloc(&scratch, sizeof plain));
  for (int i = 0; i < count; ++i)
    plain[i] = i;
  CHECK(cudaMemcpy(shared, plain, sizeof plain, cudaMemcpyHostToDevice));
  add_bonus<<<1, count>>>(shared, 6);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  shared[0] += 100;
  CHECK(cudaMemcpy(scratch, shared, sizeof plain, cudaMemcpyHostToDevice));
  add_bonus<<<1, count>>>(scratch, 6);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(shared, scratch, sizeof plain, cudaMemcpyDeviceToHost));
  CHECK(cudaDeviceSynchronize());
  const bool ok = shared[0] == 112 && shared[31] == 43;
  CHECK(cudaFree(scratch));
  CHECK(cudaFree(shared));
  return ok ? 0 : 1;
}
