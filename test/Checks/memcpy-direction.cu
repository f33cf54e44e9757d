// RUN: not cuplumb check %s -- -std=c++20 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <array>
#include <memory>
#include <span>
#include <vector>

#define MUST(call)             \
  do {                         \
    if ((call) != cudaSuccess) \
      abort();                 \
  } while (0)

__global__ void produce(int *out) { out[threadIdx.x] = 1; }

template <typename T>
T *onDevice(size_t count) {
  void *p = nullptr;
  MUST(cudaMalloc(&p, count * sizeof(T)));
  return static_cast<T *>(p);
}

int wrongKind() {
  int *total, result;
  cudaMalloc(&total, sizeof(int));
  produce<<<1, 1>>>(total);
  cudaMemcpy(&result, total, sizeof(int), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the source 'total' is device memory and the destination 'result' is host stack memory [cuplumb-memcpy-direction]
  // CHECK: :[[@LINE-5]]:15: note: the destination is declared here
  // CHECK: :[[@LINE-4]]:3: note: the source is last written by this launch
  // CHECK: :[[@LINE-6]]:3: note: the source is allocated here
  // CHECK: :[[@LINE-5]]:43: note: the data is in the source; use 'cudaMemcpyDeviceToHost'
  return result;
}

int swappedOperands() {
  int *total, result;
  cudaMalloc(&total, sizeof(int));
  produce<<<1, 1>>>(total);
  cudaMemcpy(total, &result, sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the source 'result' is host stack memory and the destination 'total' is device memory [cuplumb-memcpy-direction]
  // CHECK: :[[@LINE-3]]:3: note: the destination is last written by this launch
  // CHECK: :[[@LINE-5]]:3: note: the destination is allocated here
  // CHECK: :[[@LINE-7]]:15: note: the source is declared here
  // CHECK: :[[@LINE-5]]:3: note: swap the operands
  return result;
}

void oneKnownOperand(int *unknown) {
  int value = 1;
  cudaMemcpy(unknown, &value, sizeof value, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to device, but the source 'value' is host stack memory [cuplumb-memcpy-direction]
}

void castsAndOffsets(const char *in, size_t offset) {
  MUST(cudaMemcpy((char *)onDevice<int>(64) + offset, in, 16, cudaMemcpyDeviceToHost));
  // CHECK: :[[@LINE-1]]:8: warning: 'cudaMemcpy' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void allocateInto(void **out, size_t bytes) { cudaMalloc(out, bytes); }
void outParameter(float *out) {
  void *p;
  allocateInto(&p, 64);
  cudaMemcpy(out, p, 64, cudaMemcpyHostToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to host, but the source 'p' is device memory [cuplumb-memcpy-direction]
}

void arrayOfPointers(float *out) {
  float *buffers[4];
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&buffers[i], 64);
  for (int i = 0; i < 4; ++i)
    cudaMemcpy(out, buffers[i], 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpy' copies host to device, but the source 'buffers' is device memory [cuplumb-memcpy-direction]
}

void download(void *to, const void *from, size_t bytes) {
  cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
  // CHECK: :[[@LINE-61]]:8: note: the source is allocated here
  // CHECK: :[[@LINE+2]]:33: note: 'download' is called here
}
void throughWrapper(int *out) { download(out, onDevice<int>(4), 16); }

void inLambda(const int *in) {
  int *p = onDevice<int>(4);
  auto send = [&] {
    cudaMemcpy(p, in, 16, cudaMemcpyDeviceToHost);
    // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpy' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  };
  send();
}

void smartPointer(const int *in) {
  std::unique_ptr<int, decltype(&cudaFree)> p(onDevice<int>(4), cudaFree);
  cudaMemcpy(p.get(), in, 16, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void sharedPointer(const int *in) {
  std::shared_ptr<int> p(onDevice<int>(4), cudaFree);
  cudaMemcpy(p.get(), in, 16, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void vector(int *unknown, const std::vector<int> &in) {
  cudaMemcpy(unknown, in.data(), in.size() * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the source 'in' is pageable host memory [cuplumb-memcpy-direction]
}

void array(int *unknown) {
  std::array<int, 4> in = {1, 2, 3, 4};
  cudaMemcpy(unknown, in.data(), sizeof in, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the source 'in' is host stack memory [cuplumb-memcpy-direction]
}

void span(int *out) {
  std::span<int> view(onDevice<int>(8), 8);
  cudaMemcpy(out, view.subspan(4).data(), 16, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
}

void kindsSwappedBetweenBranches(int *out, bool useDevice) {
  int *p = useDevice ? onDevice<int>(4) : (int *)calloc(4, sizeof(int));
  cudaMemcpy(out, p, 16, useDevice ? cudaMemcpyHostToHost : cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the source is pageable host memory [cuplumb-memcpy-direction]
}

void goesOnAfterFirstDefect(int *io) {
  int *p = onDevice<int>(4);
  cudaMemcpy(p, io, 16, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpy(io, p, 16, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
}

// Correct code.

void misleadingNames(const int *d_in) {
  int *h_out = onDevice<int>(4);
  cudaMemcpy(h_out, d_in, 16, cudaMemcpyHostToDevice);
}

void nothingKnown(int *host, int *device) { cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice); }

void managedOnEitherSide(int *unknown) {
  int *p;
  cudaMallocManaged(&p, 16);
  cudaMemcpy(p, unknown, 16, cudaMemcpyDeviceToHost);
  cudaMemcpy(unknown, p, 16, cudaMemcpyDeviceToHost);
}

void branchPicksBoth(const int *in, bool useDevice) {
  int *p = useDevice ? onDevice<int>(4) : (int *)malloc(16);
  cudaMemcpy(p, in, 16, useDevice ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost);
}

template <bool Device>
void templatePicksBoth(const int *in) {
  int *p = Device ? onDevice<int>(4) : new int[4];
  cudaMemcpy(p, in, 16, Device ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost);
}
template void templatePicksBoth<true>(const int *);
template void templatePicksBoth<false>(const int *);

void hostTableOfDevicePointers() {
  int *rows[2] = {onDevice<int>(4), onDevice<int>(4)};
  cudaMemcpy(onDevice<int *>(2), rows, sizeof rows, cudaMemcpyHostToDevice);
}

void pointerIsReassigned(const int *in) {
  int *p = (int *)malloc(16);
  free(p);
  cudaMalloc(&p, 16);
  cudaMemcpy(p, in, 16, cudaMemcpyHostToDevice);
}

void takingTurns(float *out, int levels, int steps) {
  float *a, *b, *c, *staged = new float[16];
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  cudaMalloc(&c, 64);
  float *here = staged, *there = a;
  for (int level = 0; level < levels; ++level) {
    for (int step = 0; step < steps; ++step)
      std::swap(a, b);
    if (level > 0)
      std::swap(b, c);
    std::swap(here, there);
  }
  cudaMemcpy(here, out, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(there, out, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(a, out, 64, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies device to host, but the destination is device memory [cuplumb-memcpy-direction]
}
