// Values survive each construct of the language: a case either draws the
// finding that only its values show, or would draw one if they were lost.
// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <algorithm>
#include <map>
#include <cstdint>
#include <utility>

alignas(16) __device__ char bytes[4096];
alignas(16) char hostBytes[4096];

__device__ void loopKeepsAlignment(int n) {
  for (char *p = bytes; n--; p += 8)
    *(long *)p = 0;
}

__device__ void loopLosesAlignment(int n) {
  for (char *p = bytes; n--; p += 6)
    *(int *)p = 0;
  // CHECK: :[[@LINE-1]]:6: warning: address in 'bytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 when {{.*}} [cuplumb-misaligned-access]
}

__device__ void doWhileAndContinue(const bool *skip) {
  int offset = 0;
  do {
    offset += 4;
    if (*skip++)
      continue;
    offset += 8;
  } while (offset < 1024);
  *(int *)(bytes + offset) = 0;
}

__device__ void rangeFor() {
  const int offsets[] = {0, 16, 32};
  for (int offset : offsets)
    *(int4 *)(bytes + offset) = int4{};
}

__device__ void switchFallsThrough() {
  int offset = 0;
  switch (threadIdx.x) {
  case 0:
    offset += 2;
  case 1:
    offset += 4;
    break;
  default:
    offset = 8;
  }
  *(short *)(bytes + offset) = 0;
  *(int *)(bytes + offset) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'bytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

__device__ void gotoSkipsAccess(char *p) {
  if ((uintptr_t)p % 4)
    goto done;
  *(int *)p = 0;
done:
  *p = 0;
}

__device__ void gotoSkipsRounding() {
  int offset = 2;
  if (threadIdx.x == 0)
    goto store;
  offset = 4;
store:
  *(int *)(bytes + offset) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'bytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

__device__ void lambdaCaptures() {
  int offset = 0;
  auto byValue = [=] { return offset; };
  auto byReference = [&] { return offset; };
  offset = 2;
  *(int *)(bytes + byValue()) = 0;
  *(int *)(bytes + byReference()) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'bytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

__device__ void structuredBindings() {
  int2 offsets = {8, 2};
  auto [even, odd] = offsets;
  *(int *)(bytes + even) = 0;
  *(int *)(bytes + odd) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'bytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

__device__ int six() { return 6; }
__device__ void functionPointer() {
  int (*offset)() = six;
  *(int *)(bytes + offset()) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'bytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

struct Layout {
  virtual int header() const { return 8; }
};
struct ShortLayout : Layout {
  int header() const override { return 2; }
};
void virtualCall() {
  Layout plain;
  ShortLayout derived;
  const Layout &first = plain, &second = derived;
  *(int *)(hostBytes + first.header()) = 0;
  *(int *)(hostBytes + second.header()) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'hostBytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

int depth(int n) { return n > 0 ? 1 + depth(n - 1) : 0; }
void goesOnAfterRecursion(int n) {
  *(int *)(hostBytes + 4 * depth(n)) = 0;
  *(int *)(hostBytes + 4 * depth(n) + 1) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'hostBytes' is written as 'int', which requires 4, but is 1 byte past a multiple of 4 [cuplumb-misaligned-access]
}

struct Owner {
  void *memory;
  ~Owner() {
    cudaFree(memory);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  }
};
void destructorRuns() { Owner owner{malloc(16)}; }

void afterException(void (*work)()) {
  try {
    work();
  } catch (...) {
    *(int *)(hostBytes + 2) = 0;
    // CHECK: :[[@LINE-1]]:6: warning: address in 'hostBytes' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
  }
}

__global__ void storeAt(char *p, int offset) {
  *(int *)(p + offset) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'p' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}
void launchByCall() {
  char *p;
  int offset = 2;
  cudaMalloc(&p, 64);
  void *arguments[] = {&p, &offset};
  cudaLaunchKernel((void *)storeAt, dim3(1), dim3(1), arguments, 0, nullptr);
}

__global__ void oneThread() { *(int *)(bytes + threadIdx.x) = 0; }
void launchBoundsTheThreads() { oneThread<<<1, 1>>>(); }

class Solver {
public:
  void setUp(size_t n) { cudaMalloc(&state, n); }
  void load(const char *in, size_t n) {
    cudaMemcpy(state, in, n, cudaMemcpyDeviceToHost);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpy' copies device to host, but the destination 'state' is device memory [cuplumb-memcpy-direction]
  }

private:
  char *state = nullptr;
};

void *globalBuffer;
void setUpGlobal() { cudaMalloc(&globalBuffer, 64); }
void globalSetElsewhere() {
  free(globalBuffer);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
}

__host__ __device__ void eachSideHasItsCode(int4 *p) {
#ifdef __CUDA_ARCH__
  *(int *)((char *)p + 1) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'p' is written as 'int', which requires 4, but is 1 byte past a multiple of 4 [cuplumb-misaligned-access]
#else
  *(int *)((char *)p + 2) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'p' is written as 'int', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
#endif
  *(int *)((char *)p + 3) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: address in 'p' is written as 'int', which requires 4, but is 3 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

__device__ void deadCode() {
  if (sizeof(long) == 4)
    *(int *)(bytes + 1) = 0;
}

// Each level changes objects that it loads anew, which must not multiply the work.
struct Level {
  Level **below;
  int *counts, size;
};
#define EACH(inner, outer)                                \
  for (int i = 0; i < outer->size; ++i, ++*outer->counts) \
    for (Level *inner = outer->below[i]; inner; inner = *inner->below, --outer->size)
int deepNest(Level *a, char *bytes) {
  // clang-format off
  EACH(b, a) EACH(c, b) EACH(d, c) EACH(e, d) EACH(f, e) EACH(g, f) EACH(h, g) {
    // clang-format on
    a->size += h->size++;
    g->counts = c->counts++;
  }
  return *(int *)bytes;
  // CHECK: :[[@LINE-1]]:11: warning: 'char *' from 'bytes' known to be aligned to 1 byte is read as 'int', which requires 4 [cuplumb-byte-cast]
}

constexpr size_t Widest = std::max({alignof(int), alignof(double)});
int constantsThatOnlyClangFolds(int4 *p) {
  const int shift = __builtin_ctz(16);
  return ((int4 *)((char *)p + Widest + shift))->x;
  // CHECK: :[[@LINE-1]]:11: warning: address in 'p' is read as 'int4', which requires 16, but is 12 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

enum class Padding { None,
                     Word };
int switchOnAScopedEnum(int4 *p) {
  int skip = 0;
  switch (Padding::Word) {
  case Padding::None:
    break;
  case Padding::Word:
    skip = 4;
  }
  return ((int4 *)((char *)p + skip))->x;
  // CHECK: :[[@LINE-1]]:11: warning: address in 'p' is read as 'int4', which requires 16, but is 4 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

int offsetFromAMap(int4 *p, std::map<int, int> &offsets) {
  return ((int4 *)((int *)p + offsets[1]))->x;
}

// The head of the list is a cell of a pointer whose type the loop has lost.
struct Link {
  Link *next;
  int seen;
};
void markAll(Link *link, Link *other, int n) {
  for (int i = 0; i < n; ++i, link = i % 2 ? other : link->next) {
    link->seen = 0;
    for (int j = 0; j < n; ++j)
      link->seen += j;
  }
}
