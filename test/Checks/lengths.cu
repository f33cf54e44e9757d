// What a program shows of the lengths and offsets that it allows.
// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cassert>

__global__ void boundOnEachLane(const float *in, float *out, int n) {
  const float *row = in + blockIdx.x * n;
  for (int column = 4 * threadIdx.x; column < n; column += 4 * blockDim.x) {
    float4 v = *(const float4 *)(row + column);
    // CHECK: :[[@LINE-1]]:17: warning: address in 'in' is read as 'float4', which requires 16, but is {{.*}} 'n' is {{.*}} [cuplumb-misaligned-access]
    for (int lane = 0; lane < 4; ++lane)
      if (column + lane < n)
        out[blockIdx.x * n + column + lane] = (&v.x)[lane];
  }
}

__global__ void unevenShares(float *data, int n, int rank, int ranks) {
  for (int i = n * rank / ranks + 4 * threadIdx.x; i < n * (rank + 1) / ranks; i += 128)
    *(float4 *)(data + i) = float4{};
  // CHECK: :[[@LINE-1]]:6: warning: address in 'data' is written as 'float4', which requires 16, but is {{.*}} [cuplumb-misaligned-access]
}

namespace {
struct Arena {
  char *next;
  char *take(size_t bytes) {
    next += bytes;
    return next - bytes;
  }
} parent, child;
} // namespace
void *allocate(size_t bytes) { return child.take((bytes + 255) & ~size_t(255)); }
void cutRounded(size_t bytes) { child.next = parent.take((bytes + 255) / 256 * 256); }
void cutTested(size_t bytes) {
  assert(bytes % 256 == 0);
  child.next = parent.take(bytes);
}
void cutRaw(size_t bytes) { child.next = parent.take(bytes); }
// CHECK: :[[@LINE-1]]:49: warning: 'bytes' moves the cursor 'next' without being rounded, although other sizes are rounded to 256 [cuplumb-allocator-alignment]

// A later turn stores an odd offset, which an earlier line then loads.
__global__ void tableThatChanges(int n) {
  extern __shared__ char bytes[];
  __shared__ int starts[32];
  starts[threadIdx.x] = 16 * threadIdx.x;
  for (int i = 0; i < n; ++i) {
    *(int4 *)(bytes + starts[i]) = int4{};
    // CHECK: :[[@LINE-1]]:6: warning: {{.*}} [cuplumb-byte-cast]
    starts[i + 1] = 1;
  }
}

// Correct code.

__global__ void tableOfMultiples(int n) {
  extern __shared__ char bytes[];
  __shared__ int starts[32];
  starts[threadIdx.x] = 16 * threadIdx.x;
  __syncthreads();
  for (int i = 0; i < n; ++i)
    *(int4 *)(bytes + starts[i]) = int4{};
}

__global__ void boundOnEachVector(const float *in, float *out, int n) {
  for (int column = 4 * threadIdx.x; column < n; column += 4 * blockDim.x)
    out[blockIdx.x * n + column] = ((const float4 *)(in + blockIdx.x * n + column))->y;
}

__global__ void rowsArePadded(const float *in, float *out, int n, int pitch) {
  int column = 4 * threadIdx.x;
  if (column < n)
    for (int lane = 0; lane < 4; ++lane)
      if (column + lane < n)
        out[column + lane] = ((const float4 *)(in + blockIdx.x * pitch + column))->y;
}

__global__ void evenShares(float *data, int n, int rank, int ranks) {
  for (int i = n / ranks * rank + 4 * threadIdx.x; i < n / ranks * (rank + 1); i += 128)
    *(float4 *)(data + i) = float4{};
}
