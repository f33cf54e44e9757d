// RUN: not cuplumb check %s -- | FileCheck %s --implicit-check-not=warning:

#include <cstddef>

__device__ char *payloadOf(char *record) { return record + 8; }

// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuplumb-misaligned-access]
// CHECK: :[[@LINE+2]]:{{.*}} note: the same offset also misaligns this access
static __global__ void pack(char *record) { *(int4 *)payloadOf(record) = {}; }
static __global__ void unpack(char *record, int4 *out) { *out = *(int4 *)payloadOf(record); }

void roundTrip(int4 *out) {
  char *record;
  cudaMalloc(&record, 64);
  pack<<<1, 1>>>(record);
  unpack<<<1, 1>>>(record, out);
}

struct Arena {
  explicit Arena(char *start) : cursor(start) {}
  char *cursor;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the result of 'Arena::take' has no known alignment, but 2 casts
  void *take(size_t bytes) {
    cursor += bytes;
    return cursor - bytes;
  }
};

template <typename T>
static __global__ void clear(char *bytes) { *(T *)bytes = {}; }
static __global__ void mark(char *bytes) { *(int *)bytes = 1; }

void useTwice(Arena &arena) {
  clear<int2><<<1, 1>>>((char *)arena.take(64));
  mark<<<1, 1>>>((char *)arena.take(64));
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: address in 'first' {{.*}} [cuplumb-misaligned-access]
static __device__ void put(float *to) { *(float4 *)to = {}; }
__global__ void twoVariablesReachOneHelper() {
  __shared__ float4 first[2];
  // CHECK: :[[@LINE+1]]:21: note: an address in this variable is misaligned there too
  __shared__ float4 second[2];
  put((float *)first + 1);
  put((float *)second + 1);
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'left' {{.*}} [cuplumb-underaligned-object]
static __device__ float2 get(float *from) { return *(float2 *)from; }
static __device__ void set(float *to, float2 value) { *(float2 *)to = value; }
__global__ void twoArraysReachTwoHelpers() {
  __shared__ float left[2];
  __shared__ float right[2];
  float2 a = get(left), b = get(right);
  set(right, a);
  set(left, b);
}
