// RUN: not cuplumb check %s -- -std=c++20 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>

__device__ int reinterpreted(const char *p) {
  return *reinterpret_cast<const int *>(p);
  // CHECK: :[[@LINE-1]]:11: warning: 'const char *' from 'p' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
  // CHECK: :[[@LINE-3]]:42: note: 'p' comes from a caller that is not in view
  // CHECK: :[[@LINE-4]]:42: note: if parameter 'p' is always a multiple of 4, begin with 'assert((uintptr_t)p % 4 == 0)'
}

__device__ void cStyle(unsigned char *p) {
  *(float4 *)p = float4{};
  // CHECK: :[[@LINE-1]]:4: warning: 'unsigned char *' from 'p' known to be aligned to 1 byte is written as 'float4', which requires 16 [cuplumb-byte-cast]
}

__device__ double throughVoid(std::byte *p) {
  return *static_cast<double *>(static_cast<void *>(p));
  // CHECK: :[[@LINE-1]]:11: warning: 'std::byte *' from 'p' known to be aligned to 1 byte is read as 'double', which requires 8 [cuplumb-byte-cast]
}

__device__ short throughInteger(char *p) {
  return *(short *)(uintptr_t)p;
  // CHECK: :[[@LINE-1]]:11: warning: 'char *' from 'p' known to be aligned to 1 byte is read as 'short', which requires 2 [cuplumb-byte-cast]
}

__device__ int asReference(char *p) {
  return reinterpret_cast<int &>(p[0]);
  // CHECK: :[[@LINE-1]]:10: warning: 'char *' from 'p' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
}

long onTheHost(const uint8_t *p) {
  return *(const long *)p;
  // CHECK: :[[@LINE-1]]:11: warning: 'const uint8_t *' from 'p' known to be aligned to 1 byte is read as 'long', which requires 8 [cuplumb-byte-cast]
}

__device__ int onceForEachPointer(char *p, char *q) {
  int sum = *(int *)p;
  // CHECK: :[[@LINE-1]]:14: warning: 'char *' from 'p' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
  // CHECK: :[[@LINE-3]]:41: note: 'p' comes from a caller that is not in view
  // CHECK: :[[@LINE-4]]:41: note: if parameter 'p' is always a multiple of {{[0-9]+}}, begin with
  // CHECK: :[[@LINE+1]]:11: note: the same pointer is also cast here
  sum += *(int *)(p + 4);
  return sum + *(int *)q;
  // CHECK: :[[@LINE-1]]:17: warning: 'char *' from 'q' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
}

__global__ void unknownOffset(int *out, int offset) {
  __shared__ __align__(16) char bytes[256];
  *out = *(int *)(bytes + offset);
  // CHECK: :[[@LINE-1]]:11: warning: 'char *' from 'bytes' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
}

template <typename T>
__device__ T loadAs(const char *p) {
  return *(const T *)p;
  // CHECK: :[[@LINE-1]]:11: warning: 'const char *' from 'p' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
}
__device__ int onceForAllInstantiations(const char *p) { return loadAs<int>(p) + loadAs<unsigned>(p); }

// Correct code.

__device__ char byteToByte(char *p) { return *(unsigned char *)p; }

__device__ bool onlyCompared(char *p, int *end) { return (int *)p < end; }

__device__ char handedBackAsBytes(char *p, int n) { return *(char *)((int *)p + n); }

__device__ int copied(const char *p) {
  int value;
  memcpy(&value, p, sizeof value);
  return value;
}

struct __attribute__((packed)) Unaligned {
  int value;
};
__device__ int packedMember(const char *p) { return ((const Unaligned *)p)->value; }

__global__ void declaredAligned(int *out) {
  __shared__ __align__(16) char bytes[512];
  *out = ((int4 *)bytes)[threadIdx.x].x;
}

int allocatedInView(int n) {
  char *p = (char *)calloc(n, 8);
  return *(int *)(p + 4 * n);
}

__device__ int guardedByRemainder(char *p) { return (uintptr_t)p % 4 == 0 ? *(int *)p : 0; }

__device__ int guardedByEarlyReturn(char *p) {
  if ((size_t)p & 3)
    return 0;
  return *(int *)p;
}

__device__ int guardedBySavedBoolean(char *p, int n) {
  const bool aligned = !((uintptr_t)p & 3);
  int sum = 0;
  for (int i = 0; i < n; ++i)
    if (aligned)
      sum += ((int *)p)[i];
  return sum;
}

template <typename T>
__device__ bool fits(const void *p) { return (uintptr_t)p % alignof(T) == 0; }
__device__ long guardedByPredicate(char *p) { return fits<long>(p) ? *(long *)p : 0; }

__device__ int asserted(char *p) {
  assert((uintptr_t)p % 4 == 0);
  return *(int *)p;
}

__device__ int assumedByBuiltin(char *p) { return *(int *)(char *)__builtin_assume_aligned(p, 4); }

int assumedByLibrary(char *p) { return *(int *)std::assume_aligned<4>(p); }

__attribute__((assume_aligned(16))) char *page();
int assumedByAttribute() { return *(int *)page(); }

__attribute__((alloc_align(2))) char *reserve(size_t size, size_t alignment);
double alignedAsAsked() { return *(double *)reserve(64, 8); }

__device__ long roundedByMask(char *p) { return *(long *)(char *)(((uintptr_t)p + 7) & ~uintptr_t(7)); }

__device__ long roundedByDivision(char *p) { return *(long *)(char *)(((uintptr_t)p + 7) / 8 * 8); }

__device__ long roundedByPadding(char *p) { return *(long *)(p + (8 - (uintptr_t)p % 8) % 8); }

__device__ long roundedDown(char *p) { return *(long *)(p - ((uintptr_t)p & 7)); }

__device__ void peeled(char *p, size_t n) {
  for (; n && (uintptr_t)p % 4; --n)
    *p++ = 0;
  for (; n >= 4; n -= 4, p += 4)
    *(int *)p = 0;
}

__global__ void clearRow(char *base, size_t pitch) { ((float4 *)(base + blockIdx.x * pitch))[threadIdx.x] = float4{}; }
void pitchedRows(int height) {
  char *base;
  size_t pitch;
  cudaMallocPitch(&base, &pitch, 512, height);
  clearRow<<<height, 32>>>(base, pitch);
}

__device__ float pitchIdiom(float *base, size_t pitch, int row) { return *(float *)((char *)base + row * pitch); }

__device__ int opaquePointer(void *p) { return *(int *)p; }

struct Block {
  short scale;
};
__device__ short namesThePointerNotTheMember(const char *blocks) {
  return ((const Block *)blocks)->scale;
  // CHECK: :[[@LINE-1]]:11: warning: 'const char *' from 'blocks' known to be aligned to 1 byte is read as 'Block', which requires 2
}

void *obtain(int bytes);
float oneOfTwoUntypedBlocks(void *kept, int size) {
  char *bytes = (char *)(size > 64 ? obtain(size) : kept);
  return *(float *)bytes;
}

__device__ float rowsOfAnyType(const void *rows, int rowBytes) {
  return *(const float *)((const char *)rows + threadIdx.x * rowBytes);
}

__device__ float walksOneOfTwo(const void *a, const void *b, bool second, int size, int n) {
  const float *p = (const float *)((const char *)(second ? b : a) + blockIdx.x * size);
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += *p++;
  return sum;
}

__device__ float4 vectorsInSuchRows(const void *rows, int rowBytes) {
  return *(const float4 *)((const char *)rows + threadIdx.x * rowBytes);
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}} [cuplumb-byte-cast]
}

__device__ float anyOffsetInUntypedMemory(const void *block, int offset) {
  return *(const float *)((const char *)block + offset);
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}} [cuplumb-byte-cast]
}

__device__ uint4 peelsWhicheverWasChosen(const char *a, const char *b, const int *flags, unsigned size) {
  const char *p = flags[0] ? a : b;
  p += (flags[1] ? 1 : 0) + (flags[2] ? 2 : 0) + (flags[3] ? 3 : 0) + (flags[4] ? 5 : 0) + (flags[5] ? 7 : 0) + (flags[6] ? 9 : 0);
  unsigned past = (uintptr_t)p & 15;
  unsigned head = min(size, past == 0 ? 0 : 16 - past);
  return threadIdx.x < (size - head) / 16 ? ((const uint4 *)(p + head))[threadIdx.x] : uint4{};
}

size_t bytesOf(int type);
int sectionAfterAnotherType(void *block, size_t count, int type) {
  return *(int *)((char *)block + count * bytesOf(type));
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}} [cuplumb-byte-cast]
}
