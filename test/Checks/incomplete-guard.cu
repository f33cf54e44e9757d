// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cstdint>

__device__ void sourceOnly(float *to, const float *from) {
  if ((uintptr_t)from % 16 == 0)
    *(float4 *)to = *(const float4 *)from;
  // CHECK: :[[@LINE-1]]:6: warning: address in 'to' is written as 'float4', which requires 16, but its guard tests another pointer only [cuplumb-incomplete-guard]
  // CHECK: :[[@LINE-3]]:28: note: this test lets through an address 4 bytes past a multiple of 16 when {{.*}}
  // CHECK: :[[@LINE-5]]:35: note: 'to' comes from a caller that is not in view
  else
    *to = *from;
}

__global__ void baseButNotStride(float *rows, int stride) {
  float *row = rows + blockIdx.x * stride;
  if (((uintptr_t)rows & 15) == 0)
    *(float4 *)row = float4{};
  // CHECK: :[[@LINE-1]]:6: warning: address in 'rows' is written as 'float4', which requires 16, but its guard misses an offset or stride [cuplumb-incomplete-guard]
  // CHECK: :[[@LINE-3]]:30: note: this test lets through an address 4 bytes past a multiple of 16 when {{.*}}
  // CHECK: :[[@LINE-5]]:21: note: the offset is added here
  // CHECK: :[[@LINE-7]]:41: note: 'rows' comes from a caller that is not in view
  else
    *row = 0;
}

__device__ void tooNarrow(float *p) {
  if ((uintptr_t)p % 8 == 0)
    *(float4 *)p = float4{};
  // CHECK: :[[@LINE-1]]:6: warning: address in 'p' is written as 'float4', which requires 16, but its guard does not test for this width [cuplumb-incomplete-guard]
  else
    *p = 0;
}

__device__ void missingRung(short *p) {
  if ((uintptr_t)p % 16 == 0)
    *(int4 *)p = int4{};
  else
    *(int2 *)p = int2{};
  // CHECK: :[[@LINE-1]]:6: warning: address in 'p' is written as 'int2', which requires 8, but its guard does not test for this width [cuplumb-incomplete-guard]
}

__device__ void lengthForAddress(float *p, int n) {
  if (n % 4 == 0)
    for (int i = 0; i < n / 4; ++i)
      ((float4 *)p)[i] = float4{};
  // CHECK: :[[@LINE-1]]:8: warning: address in 'p' is written as 'float4', which requires 16, but its guard tests a length or index instead of the address [cuplumb-incomplete-guard]
  // CHECK: :[[@LINE-4]]:13: note: this test lets through an address 4 bytes past a multiple of 16 when {{.*}}
  // CHECK: :[[@LINE-6]]:41: note: 'p' comes from a caller that is not in view
  else
    for (int i = 0; i < n; ++i)
      p[i] = 0;
}

__device__ void indexForAddress(short *p, int index) {
  if (index % 2 == 0)
    atomicAdd((unsigned *)(p + index), 1);
  // CHECK: :[[@LINE-1]]:15: warning: address in 'p' is read as 'unsigned int', which requires 4, but its guard tests a length or index instead of the address [cuplumb-incomplete-guard]
  else
    p[index] += 1;
}

__device__ void eitherForBoth(float *to, const float *from) {
  if ((uintptr_t)to % 16 == 0 || (uintptr_t)from % 16 == 0)
    *(float4 *)to = float4{*from};
  // CHECK: :[[@LINE-1]]:6: warning: address in 'to' is written as 'float4', which requires 16, but its guard does not test for this width [cuplumb-incomplete-guard]
}

bool isAligned(const void *p) { return (uintptr_t)p % 16 == 0; }

__global__ void copyVectors(float *to, const float *from) {
  ((float4 *)to)[threadIdx.x] = ((const float4 *)from)[threadIdx.x];
  // CHECK: :[[@LINE-1]]:4: warning: address in 'to' is written as 'float4', which requires 16, but its guard tests another pointer only [cuplumb-incomplete-guard]
  // CHECK: :[[@LINE+5]]:7: note: this test lets through an address 4 bytes past a multiple of 16 when {{.*}}
  // CHECK: :[[@LINE+5]]:28: note: passed to 'copyVectors' as 'float *' here
  // CHECK: :[[@LINE+2]]:28: note: 'to' comes from a caller that is not in view
}
void guardOnTheHost(float *to, const float *from) {
  if (isAligned(from))
    copyVectors<<<1, 32>>>(to, from);
}

// Correct code.

__device__ void bothOperands(float *to, const float *from) {
  if ((uintptr_t)from % 16 == 0 && (uintptr_t)to % 16 == 0)
    *(float4 *)to = *(const float4 *)from;
}

__global__ void allInOneTest(char *to, const char *from, size_t stride) {
  if ((((uintptr_t)to | (uintptr_t)from | stride) & 15) == 0)
    *(int4 *)(to + blockIdx.x * stride) = *(const int4 *)(from + blockIdx.x * stride);
}

__device__ void wholeLadder(short *p) {
  if ((uintptr_t)p % 16 == 0)
    *(int4 *)p = int4{};
  else if ((uintptr_t)p % 8 == 0)
    *(int2 *)p = int2{};
  else
    *p = 0;
}

__device__ void otherOperandIsTyped(float4 *to, const float *from) {
  if ((uintptr_t)from % 16 == 0)
    *to = *(const float4 *)from;
}

__device__ void otherOperandIsLocal(const float *from, float *out) {
  alignas(16) float lanes[4] = {};
  if ((uintptr_t)from % 16 == 0)
    *(float4 *)lanes = *(const float4 *)from;
  *out = lanes[1];
}

template <typename T>
__global__ void copyAs(char *to, const char *from) { ((T *)to)[threadIdx.x] = ((const T *)from)[threadIdx.x]; }
void switchOnTheHost(char *to, const char *from) {
  switch (((uintptr_t)to | (uintptr_t)from) % 16) {
  case 0:
    return copyAs<int4><<<1, 8>>>(to, from);
  case 8:
    return copyAs<int2><<<1, 16>>>(to, from);
  default:
    return copyAs<char><<<1, 128>>>(to, from);
  }
}

// The plain path of typed elements is no rung: only the casts are unproved.
__global__ void sumAs(const float *from, float *total) { *total = from[threadIdx.x]; }
__global__ void sumAs(const float4 *from, float *total) { *total = from[threadIdx.x].x; }
static void sum(const float *from, float *total) {
  if ((uintptr_t)from % 16 == 0)
    sumAs<<<1, 8>>>((const float4 *)from, total);
  else
    sumAs<<<1, 32>>>(from, total);
}
void typedBeforeTheTest(char *from, char *total) {
  sum((const float *)from,
      // CHECK: :[[@LINE-1]]:7: warning: {{.*}} [cuplumb-byte-cast]
      (float *)total);
  // CHECK: :[[@LINE-1]]:7: warning: {{.*}} [cuplumb-byte-cast]
}

class Rows {
public:
  Rows(float *first, int length);
  __device__ float *row(int index) const { return first + index * stride[0]; }
  __device__ int size() const { return length; }

protected:
  float *first;
  int length, stride[2];
};

Rows::Rows(float *first, int length) : first(first), length(length), stride{length, 1} {}

__global__ void strideFollowsFromLength(Rows rows) {
  float *row = rows.row(blockIdx.x);
  if (rows.size() % 4 == 0)
    for (int i = threadIdx.x; i < rows.size() / 4; i += blockDim.x)
      ((float4 *)row)[i] = float4{};
  else
    for (int i = threadIdx.x; i < rows.size(); i += blockDim.x)
      row[i] = 0;
}

static __global__ void sumPairs(const short2 *from, float *total) { *total = from[threadIdx.x].x; }
void resultIsNotWidened(const short *from, char *bytes) {
  float *total = (float *)bytes;
  // CHECK: :[[@LINE-1]]:18: warning: {{.*}} [cuplumb-byte-cast]
  if ((uintptr_t)from % 4 == 0)
    sumPairs<<<1, 8>>>((const short2 *)from, total);
}

template <typename T>
static __global__ void lockAndRead(const float *from, int *lock) { *lock = ((const T *)from)->x; }
void sameDemandOnEitherSide(const float *from, void *scratch) {
  if ((uintptr_t)from % 16 == 0)
    lockAndRead<float4><<<1, 8>>>(from, (int *)scratch);
  else
    lockAndRead<float1><<<1, 8>>>(from, (int *)scratch);
}

struct Shape {
  int rows, columns, stride;
};
template <typename T>
static __global__ void sumLastRows(const float *a, Shape s, float *out) {
  int row = threadIdx.y;
  for (; row < s.rows / 64 * 64; row += 64)
    *out += a[row];
  for (; row < s.rows; row += blockDim.y)
    *out += ((const T *)(a + row * s.stride))->x;
}
void halvesOneOfSeveralWidths(const float *a, Shape s, int pitch, float *out) {
  int width = 1;
  if ((uintptr_t)a % 16 == 0 && (uintptr_t)out % 16 == 0) {
    if (s.columns % 4 == 0)
      width = 4;
    else if (s.columns % 2 == 0)
      width = 2;
    while (s.stride % width != 0 || pitch % width != 0)
      width /= 2;
  }
  if (a == out)
    return;
  if (width == 4)
    sumLastRows<float4><<<1, dim3(1, 16)>>>(a, s, out);
  else
    sumLastRows<float1><<<1, dim3(1, 16)>>>(a, s, out);
}

__device__ float lengthBeforeAnInstruction(const float *from, int n) {
  float x = 0, y, z, w;
  if (n % 4 == 0)
    asm("ld.global.v4.f32 {%0, %1, %2, %3}, [%4];" : "=f"(x), "=f"(y), "=f"(z), "=f"(w) : "l"(from));
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} tests a length or index instead of the address
  else
    x = *from;
  return x;
}
