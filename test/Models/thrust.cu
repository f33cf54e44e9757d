// RUN: not cuplumb check --side=host %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

__global__ void twice(int *values) { values[threadIdx.x] *= 2; }

void deviceVector(thrust::device_vector<int> &v, int *out) {
  cudaMemcpy(out, thrust::raw_pointer_cast(v.data()), v.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(out, v.data().get(), v.size() * sizeof(int), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the source 'v' is device memory [cuplumb-memcpy-direction]
}

void hostVector(thrust::host_vector<int> &v) {
  twice<<<1, 32>>>(thrust::raw_pointer_cast(v.data()));
  // CHECK: :[[@LINE-1]]:20: warning: kernel 'twice' reads pageable host memory [cuplumb-memory-space]
}

int elementsAreReadThroughThrust(thrust::device_vector<int> &v) {
  int first = v[0];
  return first + thrust::raw_pointer_cast(&v[0])[1];
  // CHECK: :[[@LINE-1]]:18: warning: host code reads device memory [cuplumb-memory-space]
}

void emptyVector(const int *in) {
  thrust::device_vector<int> v;
  cudaMemcpy(thrust::raw_pointer_cast(v.data()), in, 16, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the destination 'v' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
}
