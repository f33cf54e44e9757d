// The copy is given the addresses of two host-side pointer variables instead of the device buffers they point to.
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

#define GRAB(where, bytes) VERIFY(cudaMalloc((void **)(where), (bytes)))

struct Answer {
  void *payload;
  int count;
};

__global__ void halves(float *scores) { scores[threadIdx.x] = 0.5f * threadIdx.x; }

void solve(Answer *answer, int worker) {
  float *partial[4] = {};
  const size_t bytes = answer->count * sizeof(float);
  GRAB(&partial[worker], bytes);
  halves<<<1, answer->count>>>(partial[worker]);
  VERIFY(cudaGetLastError());
  VERIFY(cudaMemcpy(&answer->payload, &partial[worker], bytes, cudaMemcpyDeviceToDevice)); // BUG
  VERIFY(cudaDeviceSynchronize());
  VERIFY(cudaFree(partial[worker]));
}

int main() {
  float scores[64];
  Answer answer = {nullptr, 64};
  GRAB(&answer.payload, sizeof scores);
  solve(&answer, 1); // BUG
  VERIFY(cudaMemcpy(scores, answer.payload, sizeof scores, cudaMemcpyDeviceToHost));
  VERIFY(cudaFree(answer.payload));
  return scores[63] == 31.5f ? 0 : 1;
}
