// A counter is read back into a stack variable with the device-to-host kind.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

inline void report(cudaError_t status, const char *text) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s: %s\n", text, cudaGetErrorName(status));
    std::exit(1);
  }
}
#define VERIFY(...) report((__VA_ARGS__), #__VA_ARGS__)

__global__ void count_multiples(unsigned *tally, unsigned divisor) {
  if (threadIdx.x % divisor == 0)
    atomicAdd(tally, 1u);
}

int main() {
  unsigned *d_tally;
  VERIFY(cudaMalloc(reinterpret_cast<void **>(&d_tally), sizeof(unsigned)));
  VERIFY(cudaMemset(d_tally, 0, sizeof(unsigned)));
  for (int round = 0; round < 10; ++round)
    count_multiples<<<1, 96>>>(d_tally, 3);
  VERIFY(cudaGetLastError());
  unsigned h_tally = 0;
  VERIFY(cudaMemcpy(&h_tally, d_tally, sizeof h_tally, cudaMemcpyDeviceToHost));
  VERIFY(cudaFree(d_tally));
  return h_tally == 320 ? 0 : 1;
}
