// Each allocator gives its space, size and alignment, and each deallocator
// expects a space. The calls compile against the toolkit's own headers.
// RUN: not cuplumb check --side=host %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <alloca.h>
#include <cuda.h>
#include <malloc.h>
#include <mm_malloc.h>

// A wrong size shows the room, and a wrong deallocator the space.

void runtimeDevice(const void *in) {
  void *p;
  cudaMalloc(&p, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
  cudaMallocAsync(&p, 64, 0);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaMallocFromPoolAsync(&p, 64, pool, 0);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
}

void driverDevice(const void *in) {
  void *p;
  cuMemAlloc((CUdeviceptr *)&p, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
  cuMemAllocAsync((CUdeviceptr *)&p, 64, 0);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
  CUmemPoolProps props = {};
  props.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  props.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  CUmemoryPool pool;
  cuMemPoolCreate(&pool, &props);
  cuMemAllocFromPoolAsync((CUdeviceptr *)&p, 64, pool, 0);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
}

void managed(const void *in) {
  void *p;
  cudaMallocManaged(&p, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases managed memory; use 'cudaFree' [cuplumb-memory-space]
  cuMemAllocManaged((CUdeviceptr *)&p, 64, CU_MEM_ATTACH_GLOBAL);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases managed memory; use 'cudaFree' [cuplumb-memory-space]
}

void pinned(const void *in) {
  void *p;
  cudaMallocHost(&p, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases pinned host memory; use 'cudaFreeHost' [cuplumb-memory-space]
  cudaHostAlloc(&p, 64, 0);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases pinned host memory; use 'cudaFreeHost' [cuplumb-memory-space]
  cuMemAllocHost(&p, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases pinned host memory; use 'cudaFreeHost' [cuplumb-memory-space]
  cuMemHostAlloc(&p, 64, 0);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases pinned host memory; use 'cudaFreeHost' [cuplumb-memory-space]
}

void pageable(const void *in) {
  void *p;
  p = malloc(64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  p = calloc(16, 4);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  p = aligned_alloc(32, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  p = memalign(32, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  p = _mm_malloc(64, 32);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  posix_memalign(&p, 32, 64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  p = valloc(64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
  p = new int[16];
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pageable host memory [cuplumb-memory-space]
}

void stack(const void *in) {
  void *p;
  p = alloca(64);
  cudaMemcpy(p, in, 65, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases host stack memory [cuplumb-memory-space]
}

void pitched() {
  char *p;
  size_t pitch;
  cudaMallocPitch(&p, &pitch, 100, 8);
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
  cuMemAllocPitch((CUdeviceptr *)&p, &pitch, 100, 8, 4);
  free(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(100, 8, 8));
  free(volume.ptr);
  // CHECK: :[[@LINE-1]]:3: warning: 'free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
}

struct alignas(64) Line {
  char bytes[64];
};
void alignments() {
  *(Line *)(char *)aligned_alloc(64, 64) = {};
  *(Line *)(char *)memalign(64, 64) = {};
  *(Line *)(char *)_mm_malloc(64, 64) = {};
  *(Line *)(char *)valloc(64) = {};
  char *p;
  posix_memalign((void **)&p, 64, 64);
  *(Line *)p = {};
  cudaMallocManaged(&p, 64);
  *(Line *)p = {};
  *(Line *)(char *)malloc(64) = {};
  // CHECK: :[[@LINE-1]]:4: warning: 'char *' known to be aligned to 16 bytes is written as 'Line', which requires 64 [cuplumb-byte-cast]
}

void deallocators() {
  cudaFreeAsync(malloc(64), 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFreeAsync' releases pageable host memory [cuplumb-memory-space]
  cuMemFree((CUdeviceptr)malloc(64));
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemFree' releases pageable host memory [cuplumb-memory-space]
  cuMemFreeAsync((CUdeviceptr)malloc(64), 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemFreeAsync' releases pageable host memory [cuplumb-memory-space]
  cudaFreeHost(malloc(64));
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFreeHost' releases pageable host memory [cuplumb-memory-space]
  cuMemFreeHost(malloc(64));
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemFreeHost' releases pageable host memory [cuplumb-memory-space]
  void *p;
  cudaMalloc(&p, 64);
  _mm_free(p);
  // CHECK: :[[@LINE-1]]:3: warning: '_mm_free' releases device memory; use 'cudaFree' [cuplumb-memory-space]
}

__global__ void clear(char *p) { *p = 0; }
void mapped() {
  char *p = (char *)malloc(64), *alias;
  cuMemHostRegister(p, 64, CU_MEMHOSTREGISTER_DEVICEMAP);
  clear<<<1, 1>>>(p);
  cudaHostGetDevicePointer(&alias, p, 0);
  clear<<<1, 1>>>(alias);
  cudaMemset(alias, 0, 65);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
  cuMemHostGetDevicePointer((CUdeviceptr *)&alias, p, 0);
  cudaMemset(alias, 0, 65);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
}

void arrays(const cudaChannelFormatDesc *format, cudaExtent extent, const void *in) {
  cudaArray_t array;
  cudaMallocArray(&array, format, 16);
  cudaFreeArray(array);
  cudaMalloc3DArray(&array, format, extent);
  cudaMemcpy(array, in, 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the destination 'array' is a CUDA array [cuplumb-memcpy-direction]
  cudaFree(array);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases a CUDA array; use 'cudaFreeArray' [cuplumb-memory-space]
}

// What others own already holds data.
void borrowed(cudaIpcMemHandle_t handle, cudaGraphicsResource_t resource, CUmodule module) {
  char *p, result[8] = "unread";
  cudaIpcOpenMemHandle((void **)&p, handle, 0);
  cudaMemcpy(result, p, 8, cudaMemcpyDefault);
  *p = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
  cudaGraphicsResourceGetMappedPointer((void **)&p, nullptr, resource);
  *p = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
  cuModuleGetGlobal((CUdeviceptr *)&p, nullptr, module, "table");
  *p = 0;
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
}
