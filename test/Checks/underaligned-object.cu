// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cstdint>

__global__ void localArray(float4 *in, float *out) {
  float lanes[4];
  *(float4 *)lanes = *in;
  // CHECK: :[[@LINE-1]]:4: warning: 'float[4]' variable 'lanes' aligned to 4 bytes is written as 'float4', which requires 16 [cuplumb-underaligned-object]
  // CHECK: :[[@LINE-3]]:9: note: 'lanes' is declared here; add 'alignas(16)'
  *out = lanes[threadIdx.x];
}

__global__ void sharedBytes(double *out) {
  __shared__ char bytes[256];
  *out = ((double *)bytes)[threadIdx.x];
  // CHECK: :[[@LINE-1]]:11: warning: 'char[256]' variable 'bytes' aligned to 1 byte is read as 'double', which requires 8 [cuplumb-underaligned-object]
  // CHECK: :[[@LINE-3]]:19: note: 'bytes' is declared here; add 'alignas(8)'
}

__device__ short table[64];
__global__ void deviceVariable(int2 *out) {
  *out = *(int2 *)table;
  // CHECK: :[[@LINE-1]]:11: warning: 'short[64]' variable 'table' aligned to 2 bytes is read as 'int2', which requires 8 [cuplumb-underaligned-object]
}

struct Tagged {
  int tag;
  int words[4];
};
__device__ int4 wordArrayAtBadOffset(Tagged *t) {
  return *(int4 *)t->words;
  // CHECK: :[[@LINE-1]]:11: warning: 'int[4]' member 'words' aligned to 4 bytes is read as 'int4', which requires 16 [cuplumb-underaligned-object]
  // CHECK: :[[@LINE-3]]:46: note: 't' comes from a caller that is not in view
  // CHECK: :[[@LINE-6]]:7: note: 'words' is declared here; add 'alignas(16)'
}

struct Pair {
  int first, second;
};
__global__ void byValueArgument(Pair key, uint64_t *out) {
  *out = *(uint64_t *)&key;
  // CHECK: :[[@LINE-1]]:11: warning: 'Pair' argument 'key' aligned to 4 bytes is read as 'uint64_t', which requires 8 [cuplumb-underaligned-object]
  // CHECK: :[[@LINE-3]]:38: note: 'key' is declared here; add 'alignas(8)' to its class
}

union Halves {
  short parts[4];
  char bytes[8];
};
__device__ long unionOfNarrowTypes(short a) {
  Halves h = {{a, a, a, a}};
  return *(long *)&h;
  // CHECK: :[[@LINE-1]]:11: warning: 'Halves' variable 'h' aligned to 2 bytes is read as 'long', which requires 8 [cuplumb-underaligned-object]
}

struct __attribute__((packed)) Header {
  char kind;
  char length[4];
};
__device__ int packedStruct() {
  Header h = {};
  return *(int *)h.length;
  // CHECK: :[[@LINE-1]]:11: warning: 'char[4]' member 'length' aligned to 1 byte is read as 'int', which requires 4 [cuplumb-underaligned-object]
}

template <int Size>
__device__ bool sameBytes(const char *a, const char *b) {
  if constexpr (Size == 8)
    return *(const uint64_t *)a == *(const uint64_t *)b;
  // CHECK: :[[@LINE-1]]:37: warning: 'Cell' member 'empty' aligned to 4 bytes is read as 'uint64_t', which requires 8 [cuplumb-underaligned-object]
  // CHECK: :[[@LINE+7]]:101: note: passed to 'sameBytes' as 'const char *' here
  // CHECK: :[[@LINE+12]]:49: note: 'map' is declared here
  // CHECK: :[[@LINE+6]]:7: note: 'empty' is declared here; add 'alignas(8) alignas(Key)'
  return false;
}
template <typename Key>
struct Map {
  __device__ bool isEmpty(const Key &key) const { return sameBytes<sizeof(Key)>((const char *)&key, (const char *)&empty); }
  Key empty;
};
struct Cell {
  int row, column;
};
__global__ void widthChosenFromSizeof(Map<Cell> map, Cell *keys, bool *out) { *out = map.isEmpty(keys[threadIdx.x]); }

__global__ void throughLambda(int2 *out) {
  __shared__ int both[2];
  auto load = [](const void *p) {
    return *(const int2 *)p;
    // CHECK: :[[@LINE-1]]:13: warning: 'int[2]' variable 'both' aligned to 4 bytes is read as 'int2', which requires 8 [cuplumb-underaligned-object]
  };
  *out = load(both);
}

long onTheHost() {
  char bytes[8] = {};
  return *(long *)bytes;
  // CHECK: :[[@LINE-1]]:11: warning: 'char[8]' variable 'bytes' aligned to 1 byte is read as 'long', which requires 8 [cuplumb-underaligned-object]
}

__device__ void widestUseDecides(int2 *narrow, int4 *wide) {
  __shared__ int words[4];
  *narrow = *(int2 *)words;
  *wide = *(int4 *)words;
  // CHECK: :[[@LINE-1]]:12: warning: 'int[4]' variable 'words' aligned to 4 bytes is read as 'int4', which requires 16 [cuplumb-underaligned-object]
  // CHECK: :[[@LINE-4]]:18: note: 'words' is declared here; add 'alignas(16)'
  // CHECK: :[[@LINE-4]]:14: note: it is also accessed here
}

// Correct code.

__global__ void alignedLocal(float4 *in, float *out) {
  alignas(16) float lanes[4];
  *(float4 *)lanes = *in;
  *out = lanes[threadIdx.x];
}

struct alignas(8) AlignedPair {
  int first, second;
};
__global__ void alignedArgument(AlignedPair key, uint64_t *out) { *out = *(uint64_t *)&key; }

struct Node {
  double weight;
  int ends[2];
};
__device__ int2 alignedByItsNeighbour(Node *n) { return *(int2 *)n->ends; }

__device__ int4 unionWithWideMember(int a) {
  union {
    int4 whole;
    int parts[4];
  } u;
  u.parts[0] = a;
  return *(int4 *)u.parts;
}

template <typename T>
struct Storage {
  __device__ T &get() { return *(T *)bytes; }
  alignas(T) char bytes[sizeof(T)];
};
__global__ void storageWrapper(double *out) {
  __shared__ Storage<double> slot;
  *out = slot.get();
}

template <typename T>
__device__ bool isZero(const T &key) {
  if constexpr (sizeof(T) == 8 && alignof(T) == 8)
    return *(const uint64_t *)&key == 0;
  return false;
}
__global__ void widthChosenFromAlignof(int2 a, short3 b, bool *out) { *out = isZero(a) && isZero(b); }

__device__ long addressIsTested() {
  int both[2] = {1, 2};
  return (uintptr_t)both % 8 ? both[0] : *(long *)both;
}

struct Fragment {
  float lanes[8];
};
__device__ __forceinline__ void loadFragment(Fragment &to, const float4 *from) {
#pragma unroll
  for (int i = 0; i < 2; ++i)
    reinterpret_cast<float4 *>(&to)[i] = from[i];
}

__device__ __forceinline__ float staysInRegisters(const float4 *in) {
  Fragment fragment;
  loadFragment(fragment, in);
  return fragment.lanes[5];
}

__device__ __forceinline__ float spilledByAnIndex(const float4 *in, int lane) {
  Fragment fragment;
  *reinterpret_cast<float4 *>(&fragment) = *in;
  // CHECK: :[[@LINE-1]]:4: warning: 'Fragment' variable 'fragment' aligned to 4 bytes is written as 'float4', which requires 16 [cuplumb-underaligned-object]
  return fragment.lanes[lane];
}

typedef short Sample;
template <int Count>
__device__ void elementOfNoParameter() {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  __shared__ Sample tile[Count];
  *(int *)tile = 0;
  // CHECK: :[[@LINE-2]]:{{.*}} note: 'tile' is declared here; add 'alignas(4)'
}
template __device__ void elementOfNoParameter<8>();

typedef struct {
  float x, y, z, w;
} Quad;
static __global__ void damp(float4 *v) { v[threadIdx.x].x /= 2; }
void bufferForAKernel(Quad *velocities) { damp<<<1, 32>>>((float4 *)velocities); }

__device__ float unnamedClass(const Quad &q) {
  return ((const float4 &)q).x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [cuplumb-underaligned-object]
  // CHECK: note: 'Quad' is declared here
}
