// Functions from other files mean what .cuplumb.yaml says, and nothing without it.
// RUN: rm -rf %t && mkdir %t && cp %s %t/input.cu
// RUN: cuplumb check --checks=-cuplumb-byte-cast %t/input.cu --
// RUN: cp %S/Inputs/models.yaml %t/.cuplumb.yaml
// RUN: not cuplumb check %t/input.cu -- 2>&1 | FileCheck %s --implicit-check-not=warning:

namespace gpu {
void *allocate(size_t bytes);
void upload(void *to, const void *from, size_t bytes);
void transfer(const void *from, void *to, cudaMemcpyKind kind);
struct Staging {
  int reserve(size_t bytes, char **result);
};
} // namespace gpu

void returnedPointer(const char *in) {
  void *p = gpu::allocate(64);
  cudaMemcpy(p, in, 64, cudaMemcpyHostToDevice);
  cudaMemcpy(p, in, 64, cudaMemcpyHostToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpy(p, in, 65, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 65 bytes, but the destination 'p' has room for 64 [cuplumb-memcpy-size]
}

void methodWithOutParameter(gpu::Staging &staging) {
  char *p;
  staging.reserve(64, &p);
  *(int4 *)p = int4{};
  cudaFree(p);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaFree' releases pinned host memory; use 'cudaFreeHost' [cuplumb-memory-space]
}

void fixedKind(void *unknown) {
  int values[4] = {1, 2, 3, 4};
  gpu::upload(unknown, values, sizeof values);
  gpu::upload(values, unknown, sizeof values);
  // CHECK: :[[@LINE-1]]:3: warning: 'upload' copies host to device, but the destination 'values' is host stack memory [cuplumb-memcpy-direction]
}

void kindInAnArgument(void *unknown) {
  int value = 1;
  gpu::transfer(&value, unknown, cudaMemcpyHostToDevice);
  gpu::transfer(&value, unknown, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'transfer' copies device to host, but the source 'value' is host stack memory [cuplumb-memcpy-direction]
}
