// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cstdint>
#include <memory>

struct Pool {
  char *base;
  size_t used, capacity;
};

__device__ void *dropsPadding(Pool &pool, size_t size, size_t alignment) {
  size_t padding = (alignment - pool.used % alignment) % alignment;
  char *block = pool.base + pool.used;
  pool.used += padding + size;
  return block;
  // CHECK: :[[@LINE-1]]:3: warning: 'dropsPadding' can return an address 1 byte past a multiple of 16 when 'alignment' is 16 [cuplumb-allocator-alignment]
}

void *roundsTheSizeOnly(Pool &pool, size_t size, size_t alignment) {
  size_t start = pool.used;
  pool.used += (size + alignment - 1) & ~(alignment - 1);
  return pool.base + start;
  // CHECK: :[[@LINE-1]]:3: warning: 'roundsTheSizeOnly' can return an address 1 byte past a multiple of 16 when 'alignment' is 16 [cuplumb-allocator-alignment]
}

template <typename T>
__device__ T *fixedGrain(Pool &pool, size_t count) {
  size_t start = (pool.used + 7) / 8 * 8;
  pool.used = start + count * sizeof(T);
  return (T *)(pool.base + start);
  // CHECK: :[[@LINE-1]]:3: warning: 'fixedGrain' can return an address 8 bytes past a multiple of 16 for 'float4', since it rounds to 8 only [cuplumb-allocator-alignment]
  // CHECK: :[[@LINE-2]]:10: note: the result is written as 'float4', which requires 16
}
__global__ void useFixedGrain(Pool pool, int n) {
  *fixedGrain<char>(pool, n) = 0;
  *fixedGrain<float4>(pool, n) = float4{};
}

__device__ void *atomicCursor(char *base, unsigned long long *used, size_t size, size_t alignment) {
  size_t rounded = (size + alignment - 1) / alignment * alignment;
  return base + atomicAdd(used, rounded);
  // CHECK: :[[@LINE-1]]:3: warning: 'atomicCursor' can return an address 4 bytes past a multiple of 16 when 'alignment' is 16 [cuplumb-allocator-alignment]
}

void *headerAfterRounding(size_t size, size_t alignment) {
  return (void *)((((uintptr_t)malloc(size + alignment + 8) + alignment - 1) & ~(alignment - 1)) + 8);
  // CHECK: :[[@LINE-1]]:3: warning: 'headerAfterRounding' can return an address 8 bytes past a multiple of 256 when 'alignment' is 256 [cuplumb-allocator-alignment]
}

struct Heap {
  char *head, *end;
  char *take(size_t size, size_t alignment) {
    char *block = nullptr;
    [&] {
      size_t padding = -(uintptr_t)head & (alignment - 1);
      if (head + padding + size > end)
        return;
      block = head;
      // CHECK: :[[@LINE-1]]:7: warning: 'take' can return an address 1 byte past a multiple of 16 when 'alignment' is 16 [cuplumb-allocator-alignment]
      head += padding + size;
    }();
    return block;
  }
};

// Correct code.

__device__ void *keepsPadding(Pool &pool, size_t size, size_t alignment) {
  size_t padding = (alignment - pool.used % alignment) % alignment;
  char *block = pool.base + pool.used + padding;
  pool.used += padding + size;
  return block;
}

void *failsWhenFull(Pool &pool, size_t size, size_t alignment) {
  size_t start = (pool.used + alignment - 1) & ~(alignment - 1);
  if (start + size > pool.capacity)
    return nullptr;
  pool.used = start + size;
  return pool.base + start;
}

template <typename T>
__device__ T *grainOfItsType(char *&cursor, size_t count) {
  T *block = (T *)(((uintptr_t)cursor + alignof(T) - 1) / alignof(T) * alignof(T));
  cursor = (char *)(block + count);
  return block;
}
__global__ void useGrainOfItsType(char *cursor, int n) {
  *grainOfItsType<char>(cursor, n) = 0;
  *grainOfItsType<float4>(cursor, n) = float4{};
}

void *everySizeRoundedAlike(Pool &pool, size_t size) {
  size_t start = pool.used;
  pool.used += (size + 255) / 256 * 256;
  return pool.base + start;
}

void *growsDown(char *&top, size_t size, size_t alignment) {
  top = (char *)(((uintptr_t)top - size) & ~(alignment - 1));
  return top;
}

void *byTheLibrary(void *&cursor, size_t &left, size_t size, size_t alignment) {
  void *block = std::align(alignment, size, cursor, left);
  cursor = (char *)cursor + size;
  return block;
}

void *headerBeforeRounding(size_t size, size_t alignment) {
  uintptr_t block = (uintptr_t)malloc(size + alignment + sizeof(size_t));
  return (void *)((block + sizeof(size_t) + alignment - 1) & ~(alignment - 1));
}

void *blockForItsOwner(size_t size, size_t alignment, void **usable) {
  void *block = malloc(size + alignment);
  uintptr_t rounded = ((uintptr_t)block + alignment - 1) & ~(alignment - 1);
  *usable = (void *)rounded;
  return block;
}

void *headerIsEnoughForSmallAlignments(size_t size, size_t alignment) {
  char *block = (char *)malloc(size + alignment + 8);
  if (alignment <= 8)
    return block + 8;
  return (void *)(((uintptr_t)block + 8 + alignment - 1) & ~(alignment - 1));
}

__device__ char *oneLaneAtATime(char *&head, size_t size, size_t alignment) {
  char *block = nullptr;
  for (unsigned lane = 0; lane < 32; ++lane) {
    if (threadIdx.x % 32 != lane)
      continue;
    size_t padding = alignment - 1 - ((size_t)head + alignment - 1) % alignment;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'oneLaneAtATime' can return
    block = head;
    head += size + padding;
  }
  return block;
}
