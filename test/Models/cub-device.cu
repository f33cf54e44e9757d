// RUN: not cuplumb check %s -- | FileCheck %s --implicit-check-not=warning:

#include <cub/device/device_reduce.cuh>

int sumToTheStack(const int *in, int n) {
  int total = 0;
  size_t bytes = 0;
  void *scratch = nullptr;
  // Asking for the size touches nothing.
  cub::DeviceReduce::Sum(scratch, bytes, in, &total, n);
  cudaMalloc(&scratch, bytes);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'Sum' requires device memory for 'd_out', but is given host stack memory
  cub::DeviceReduce::Sum(scratch, bytes, in, &total, n);
  return total;
}

int sumToPinnedMemory(void *scratch, size_t bytes, const int *in, int n) {
  int *total;
  cudaMallocHost(&total, sizeof(int));
  cub::DeviceReduce::Sum(scratch, bytes, in, total, n);
  cudaDeviceSynchronize();
  return *total;
}
