// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cstring>
#include <cuda.h>
#include <vector>

__global__ void twice(int *values) { values[threadIdx.x] *= 2; }
__constant__ int scale;

int hostReadsDeviceMemory() {
  int *p;
  cudaMalloc(&p, 16);
  int first = p[0];
  // CHECK: :[[@LINE-1]]:15: warning: host code reads device memory [cuplumb-memory-space]
  // CHECK: :[[@LINE-3]]:3: note: 'p' is allocated here
  // CHECK: :[[@LINE+1]]:18: note: it is also accessed here
  return first + p[1];
}

void hostWritesDeviceMemory(const int *in) {
  int *p;
  cudaMalloc(&p, 16);
  memcpy(p, in, 16);
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
}

struct Grid {
  int *cells;
};
void memberOfDeviceStruct() {
  Grid *grid;
  cudaMalloc(&grid, sizeof(Grid));
  cudaMalloc(&grid->cells, 16);
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
}

void vectorReachesKernel() {
  std::vector<int> values(32);
  twice<<<1, 32>>>(values.data());
  // CHECK: :[[@LINE-1]]:20: warning: kernel 'twice' reads pageable host memory [cuplumb-memory-space]
  // CHECK: :[[@LINE-34]]:38: note: the kernel reads it here
  // CHECK: :[[@LINE-4]]:20: note: 'values' is allocated here
}

void stackReachesKernel() {
  int value = 1;
  twice<<<1, 1>>>(&value);
  // CHECK: :[[@LINE-1]]:19: warning: kernel 'twice' reads host stack memory [cuplumb-memory-space]
}

struct View {
  int *data;
};
__global__ void clearView(View view) { view.data[threadIdx.x] = 0; }
void pageableInsideView() {
  View view{new int[32]};
  clearView<<<1, 32>>>(view);
  // CHECK: :[[@LINE-1]]:3: warning: kernel 'clearView' writes pageable host memory [cuplumb-memory-space]
}

void memsetOfHostMemory() {
  cudaMemset(malloc(16), 0, 16);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' requires device memory, but is given pageable host memory [cuplumb-memory-space]
}

void addressOfPointer(const int *in) {
  int *p;
  cudaMalloc(&p, 64);
  cudaMemcpy(&p, in, 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given the address of the pointer 'p' instead of the memory that it points to [cuplumb-memory-space]
  // CHECK: :[[@LINE-4]]:8: note: 'p' is declared here
}

void symbolByAddress(int value) {
  cudaMemcpyToSymbol(&scale, &value, sizeof value);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbol' requires a device variable by its name, but is given a temporary address [cuplumb-memory-space]
}

void allocationAsSymbol(int value) {
  int *p;
  cudaMalloc(&p, sizeof value);
  cudaMemcpyToSymbol((const void *)p, &value, sizeof value);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbol' requires a device variable by its name, but is given device memory [cuplumb-memory-space]
}

__device__ int counters[32];
void symbolReachesKernel() {
  twice<<<1, 32>>>(counters);
  // CHECK: :[[@LINE-1]]:20: warning: 'twice' is given the host's address of a device variable; use 'cudaGetSymbolAddress' [cuplumb-memory-space]
}

void pinnedFreedAsDevice() {
  int *p;
  cudaMallocHost(&p, 16);
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pinned host memory; use 'cudaFreeHost' [cuplumb-memory-space]
  // CHECK: :[[@LINE-3]]:3: note: 'p' is allocated here
}

void deviceFreedAsPageable() {
  int *p;
  cudaMalloc(&p, 16);
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
}

void managedDeleted() {
  int *p;
  cudaMallocManaged(&p, 16);
  delete[] p;
  // CHECK: :[[@LINE-1]]:3: warning: 'delete[]' releases managed memory; use 'cudaFree' [cuplumb-memory-space]
}

void pageableFreedAsPinned() {
  cudaFreeHost(malloc(16));
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFreeHost' releases pageable host memory [cuplumb-memory-space]
}

// Correct code.

int managedOnBothSides() {
  int *p;
  cudaMallocManaged(&p, 4);
  *p = 1;
  twice<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  int result = *p;
  cudaFree(p);
  return result;
}

void pinnedReachesKernel() {
  int *p;
  cudaMallocHost(&p, 4);
  *p = 1;
  twice<<<1, 1>>>(p);
  cudaFreeHost(p);
}

void registeredReachesKernel() {
  int *p = (int *)calloc(32, 4);
  cudaHostRegister(p, 128, cudaHostRegisterMapped);
  twice<<<1, 32>>>(p);
  cudaHostUnregister(p);
  free(p);
}

__global__ void maybeStore(int *p, bool store) {
  if (store)
    *p = 0;
}
void kernelLeavesItAlone() {
  int value;
  maybeStore<<<1, 1>>>(&value, false);
}

int *addressIsOnlyComputed() {
  int *p;
  cudaMalloc(&p, 64);
  return &p[8];
}

void symbolByName(int value) { cudaMemcpyToSymbol(scale, &value, sizeof value); }

__device__ int totals[32];
void symbolIsResolved() {
  int *p;
  cudaGetSymbolAddress((void **)&p, totals);
  twice<<<1, 32>>>(p);
}

void branchPicksDeallocator(bool pinned) {
  void *p;
  if (pinned)
    cudaMallocHost(&p, 16);
  else
    p = malloc(16);
  if (pinned)
    cudaFreeHost(p);
  else
    free(p);
}

struct Tagged {
  enum Home { OnDevice,
              Managed } home;
  int *data;

  void create(Home where) {
    home = where;
    if (where == OnDevice)
      cudaMalloc(&data, 128);
    else
      cudaMallocManaged(&data, 128);
  }
  void clear() {
    if (home == OnDevice)
      cudaMemset(data, 0, 128);
    else
      *data = 0;
  }
};
struct PerDevice {
  Tagged buffers[16];
};
void tagOfAnElement(PerDevice &all, int count) {
  for (int i = 0; i < count; ++i) {
    all.buffers[i].create(Tagged::OnDevice);
    all.buffers[i].clear();
  }
}
void tagOfAnElementAfterItsLoop(Tagged *all, int count) {
  for (int i = 0; i < count; ++i)
    all[i].create(Tagged::OnDevice);
  all[0].clear();
}
void elementWithoutAskingItsTag(PerDevice &all, int count) {
  for (int i = 0; i < count; ++i) {
    all.buffers[i].create(Tagged::OnDevice);
    *all.buffers[i].data = 0;
    // CHECK: :[[@LINE-1]]:5: warning: host code writes device memory
  }
}

static bool isKnownToCuda(void *pointer) {
  CUmemorytype type;
  return cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)pointer) !=
         CUDA_ERROR_INVALID_VALUE;
}
void releasesAsTheDriverSays() {
  void *pinned;
  cuMemHostAlloc(&pinned, 64, 0);
  if (isKnownToCuda(pinned))
    cuMemFreeHost(pinned);
  else
    free(pinned);
}
