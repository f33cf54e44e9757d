// Under -G, or by name, the arrays in registers are reported too.
// RUN: not cuplumb check %s -- -G 2>&1 | FileCheck %s --check-prefixes=CHECK,DEBUG --implicit-check-not=warning:
// RUN: not cuplumb check --checks=cuplumb-register-array %s -- 2>&1 | FileCheck %s --check-prefixes=CHECK,DEBUG --implicit-check-not=warning:
// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --check-prefixes=CHECK,COUNTED --implicit-check-not=warning:
// RUN: cuplumb check --checks=-cuplumb-underaligned-object %s -- -G 2>&1 | FileCheck %s --check-prefix=OFF --implicit-check-not="left out"
// OFF: no findings

// nvcc gives local memory to just the kernels that are named so.
// RUN: nvcc -arch=sm_90 -ptx %s -o - | awk '/\.entry/ { name = $3 } /\.local .*depot/ { print name }' > %t.local
// RUN: grep -c InMemory %t.local | grep -x 6
// RUN: not grep -v InMemory %t.local

// A baseline from before the check was split off covers its findings.
// RUN: cuplumb check --write-baseline=%t.json %s -- -G
// RUN: not grep register-array\" %t.json
// RUN: cuplumb check --baseline=%t.json %s -- -G

// One pass mends all the arrays that reach a helper, for every instantiation.
// RUN: cp %s %t.cu && cuplumb check --fix %t.cu -- -G
// RUN: grep -c '^  alignas(16) alignas(T) T' %t.cu | grep -x 2
// RUN: cuplumb check %t.cu -- -G && nvcc -arch=sm_90 -ptx %t.cu -o /dev/null

#define STORE(v) *out = v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7]

__global__ void shortLoop(const float4 *in, float *out) {
  float v[8] = {};
  *(float4 *)v = *in;
  // DEBUG: :[[@LINE-1]]:4: warning: 'float[8]' variable 'v' aligned to 4 bytes is written as 'float4', which requires 16 [cuplumb-register-array]
  for (int i = 7; i >= 0; --i)
    v[i] = __sinf(v[i]);
  STORE(v);
}

__global__ void constantAndRuntimeBound(const float4 *in, float *out, int n) {
  float v[8] = {};
  *(float4 *)v = *in;
  // DEBUG: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-register-array]
#pragma unroll
  for (int i = 0; i < 8 && i < n; ++i)
    v[i] = __sinf(v[i]);
  STORE(v);
}

__global__ void bytesDrawNoOtherCheck(const float4 *in, float *out) {
  char v[16];
  *(float4 *)v = *in;
  // DEBUG: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-register-array]
  STORE(v);
}

__device__ void move(void *to, const void *from) { *(int4 *)to = *(const int4 *)from; }
// DEBUG: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuplumb-register-array]
template <class T>
__global__ void twoArrays(T *out) {
  T first[8] = {};
  T second[8] = {};
  move(first, out);
  move(second, first);
  *out = second[0];
}
template __global__ void twoArrays(short *);
template __global__ void twoArrays(double *);
template __global__ void twoArrays(double4_32a *);

__global__ void oldSuppression(const float4 *in, float *out) {
  float v[8] = {};
  *(float4 *)v = *in; // NOLINT(cuplumb-underaligned-object)
  STORE(v);
}

// These have an address in any build.

__global__ void indexInMemory(const float4 *in, float *out) {
  float v[8] = {};
  *(float4 *)v = *in;
  // CHECK: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-underaligned-object]
  *out = v[threadIdx.x];
}

__global__ void runtimeBoundInMemory(const float4 *in, float *out, int n) {
  float v[8] = {};
  *(float4 *)v = *in;
  // CHECK: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-underaligned-object]
#pragma unroll
  for (int i = 0; i < n; ++i)
    v[i] = __sinf(v[i]);
  STORE(v);
}

__global__ void unrolledInPartInMemory(const float4 *in, float *out) {
  float v[8] = {};
  *(float4 *)v = *in;
  // CHECK: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-underaligned-object]
#pragma unroll 2
  for (int i = 0; i < 8; ++i)
    v[i] = __sinf(v[i]);
  STORE(v);
}

__global__ void stepInMemory(const float4 *in, float *out, int step) {
  float v[8] = {};
  *(float4 *)v = *in;
  // CHECK: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-underaligned-object]
  for (int i = threadIdx.x; i < 8; i += step)
    v[i] = __sinf(v[i]);
  STORE(v);
}

__device__ __noinline__ void twice(float *v) { v[1] *= 2; }
__global__ void calleeInMemory(const float4 *in, float *out) {
  float v[8] = {};
  *(float4 *)v = *in;
  // CHECK: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-underaligned-object]
  twice(v);
  STORE(v);
}

struct Key {
  int low, high;
};
__global__ void classObjectsStay(long *out) {
  Key keys[2] = {{1, 2}, {3, 4}};
  *out = *(long *)keys;
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}} [cuplumb-underaligned-object]
}

__global__ void stackInMemory(const int *in, long *out) {
  int words[16];
  long *stack = (long *)words;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuplumb-underaligned-object]
  int depth = 1;
  *stack = 0;
  while (depth > 0) {
    if (*in++)
      stack[depth++] = *out;
    else
      *out += stack[--depth];
  }
}

struct Fragment {
  float lanes[4];
};
__global__ void arrayOfFragments(const float4 *in, float *out) {
  Fragment parts[2] = {};
  *(float4 *)&parts[1] = *in;
  // DEBUG: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-register-array]
  *out = parts[1].lanes[0] + parts[0].lanes[3];
}

// COUNTED: cuplumb: left out 5 findings on arrays that live in registers without -G
