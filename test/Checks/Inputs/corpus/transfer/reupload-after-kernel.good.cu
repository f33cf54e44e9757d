// Uploading a zero-filled vector over a kernel's output is a deliberate reset here, after a warm-up run or after the output has been read.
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

__global__ void vote(unsigned *bins, unsigned spread) { atomicAdd(&bins[threadIdx.x % spread], 1u); }

int main() {
  std::vector<unsigned> zeros(8), counts;
  const size_t bytes = zeros.size() * sizeof(unsigned);
  unsigned *bins = nullptr;
  CHECK(cudaMalloc(&bins, bytes));
  CHECK(cudaMemcpy(bins, zeros.data(), bytes, cudaMemcpyDefault));
  vote<<<1, 64>>>(bins, 8);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(bins, zeros.data(), bytes, cudaMemcpyDefault));
  bool ok = true;
  for (unsigned spread = 2; spread <= 8; spread *= 2) {
    vote<<<1, 64>>>(bins, spread);
    CHECK(cudaGetLastError());
    counts.resize(spread);
    CHECK(cudaMemcpy(counts.data(), bins, spread * sizeof(unsigned), cudaMemcpyDefault));
    CHECK(cudaMemcpy(bins, zeros.data(), bytes, cudaMemcpyDefault));
    for (unsigned c : counts)
      ok = ok && c == 64 / spread;
  }
  CHECK(cudaFree(bins));
  return ok ? 0 : 1;
}
