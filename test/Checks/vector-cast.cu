// RUN: not cuplumb check --checks=cuplumb-vector-cast %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

// It is off by default.
// RUN: cuplumb check %s --

#include <cstdint>

__global__ void floatsAsVectors(float *p) {
  reinterpret_cast<float4 *>(p)[threadIdx.x] = float4{};
  // CHECK: :[[@LINE-1]]:3: warning: 'float *' from 'p' known to be aligned to 4 bytes is written as 'float4', which requires 16 [cuplumb-vector-cast]
  // CHECK: :[[@LINE-3]]:40: note: 'p' comes from a caller that is not in view
  // CHECK: :[[@LINE-3]]:3: note: if the address is always a multiple of 16, say so once with 'assert' or '__builtin_assume_aligned'; otherwise use 'memcpy'
}

__device__ int opaquePointer(void *p) {
  return *static_cast<int *>(p);
  // CHECK: :[[@LINE-1]]:11: warning: pointer from 'p' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-vector-cast]
}

__device__ float unknownPitch(float *base, size_t pitch, int row) {
  return *(float *)((char *)base + row * pitch);
  // CHECK: :[[@LINE-1]]:11: warning: 'char *' from 'base' known to be aligned to 1 byte is read as 'float', which requires 4 [cuplumb-vector-cast]
}

__global__ void unknownStride(float4 *rows, int stride) {
  *(float4 *)((float *)rows + blockIdx.x * stride) = float4{};
  // CHECK: :[[@LINE-1]]:4: warning: 'float *' from 'rows' known to be aligned to 4 bytes is written as 'float4', which requires 16 [cuplumb-vector-cast]
}

// Correct code.

__device__ float narrowed(float4 *p) { return ((float *)p)[1]; }

__device__ float sameAlignment(float *p) { return ((float3 *)p)->y; }

__device__ float thereAndBack(float4 *p, int i) { return ((float4 *)((float *)p + 4 * i))->x; }

__device__ float guarded(float *p) { return (uintptr_t)p % 16 ? *p : ((float4 *)p)->x; }

__global__ void clear(float *p) { ((float4 *)p)[threadIdx.x] = float4{}; }
void provedByItsLaunch() {
  float *p;
  cudaMalloc(&p, 512);
  clear<<<1, 32>>>(p);
}
