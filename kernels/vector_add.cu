// The first program of every CUDA course, with its copies written out.

#include "harness.cuh"

__global__ void add(const float *A, const float *B, float *Sum, int Count) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Sum[I] = A[I] + B[I];
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Count = 20'000'000, Threads = 256;
  constexpr size_t Bytes = Count * sizeof(float);
  std::vector<float> A = randomValues(Count, 1.0f, 1);
  std::vector<float> B = randomValues(Count, 1.0f, 2);
  std::vector<float> Sum(Count);
  float *DeviceA, *DeviceB, *DeviceSum;
  check(cudaMalloc(&DeviceA, Bytes));
  check(cudaMalloc(&DeviceB, Bytes));
  check(cudaMalloc(&DeviceSum, Bytes));

#ifdef BUG_WRONG_KIND
  // BUG_WRONG_KIND: memcpy-direction
  check(cudaMemcpy(DeviceA, A.data(), Bytes, cudaMemcpyDeviceToHost));
#else
  check(cudaMemcpy(DeviceA, A.data(), Bytes, cudaMemcpyHostToDevice));
#endif
#ifdef BUG_ELEMENT_COUNT
  // BUG_ELEMENT_COUNT: memcpy-size
  check(cudaMemcpy(DeviceB, B.data(), B.size(), cudaMemcpyHostToDevice));
#else
  check(cudaMemcpy(DeviceB, B.data(), Bytes, cudaMemcpyHostToDevice));
#endif

  Test.run([&] {
    unsigned Blocks = divideCeil(Count, Threads);
#ifdef BUG_HOST_POINTER
    // BUG_HOST_POINTER: memory-space
    add<<<Blocks, Threads>>>(DeviceA, DeviceB, Sum.data(), Count);
#else
    add<<<Blocks, Threads>>>(DeviceA, DeviceB, DeviceSum, Count);
#endif
  });

#ifdef BUG_REVERSED
  // A legal upload, which erases the result.
  // BUG_REVERSED: memcpy-reversed
  check(cudaMemcpy(DeviceSum, Sum.data(), Bytes, cudaMemcpyDefault));
#else
  check(cudaMemcpy(Sum.data(), DeviceSum, Bytes, cudaMemcpyDefault));
#endif
  check(cudaFree(DeviceA));
  check(cudaFree(DeviceB));
  check(cudaFree(DeviceSum));

  bool Correct = true;
  for (int I = 0; I < Count; ++I)
    Correct &= Sum[I] == A[I] + B[I];
  return Test.finish(Sum, Correct);
}
