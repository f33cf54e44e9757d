// Each safe fix is applied, and leaves code that is clean.
// RUN: rm -rf %t && mkdir %t && grep -v // %s > %t/safe.cu && cp %t/safe.cu %t/unsafe.cu
// RUN: cuplumb check --fix %t/safe.cu -- -G
// RUN: FileCheck %s --match-full-lines < %t/safe.cu
// RUN: cuplumb check %t/safe.cu -- -G

// The others are left to the user.
// RUN: not cuplumb check --fix %t/unsafe.cu -- -DUNSAFE 2>&1 | FileCheck %s --check-prefix=LEFT
// RUN: grep -v // %s | cmp - %t/unsafe.cu
// LEFT-COUNT-3: warning:

__global__ void produce(int *out) { *out = 1; }

#ifndef UNSAFE
__global__ void arrays(int4 *out) {
  __shared__ char bytes[64];
  // CHECK: alignas(16) __shared__ char bytes[64];
  out[0] = *(int4 *)bytes;
  short words[8] = {};
  // CHECK: alignas(16) short words[8] = {};
  out[1].x = *(int *)words;
  out[2] = *(int4 *)words;
}

int copies() {
  int *total, first, second, third;
  cudaMalloc(&total, sizeof(int));
  produce<<<1, 1>>>(total);
  cudaMemcpy(&first, total, 4, cudaMemcpyHostToDevice);
  // CHECK: cudaMemcpy(&first, total, 4, cudaMemcpyDeviceToHost);
  produce<<<1, 1>>>(total);
  cudaMemcpy(total, &second, 4, cudaMemcpyDeviceToHost);
  // CHECK: cudaMemcpy(&second, total, 4, cudaMemcpyDeviceToHost);
  produce<<<1, 1>>>(total);
  cudaMemcpy(total, &third, 4, cudaMemcpyDefault);
  // CHECK: cudaMemcpy(&third, total, 4, cudaMemcpyDefault);
  return first + second + third;
}
#else
struct Tagged {
  int tag, words[2];
};
__device__ int2 memberChangesLayout(Tagged t) { return *(int2 *)t.words; }

void eitherFixIsPlausible(int *unknown) {
  int value = 1;
  cudaMemcpy(unknown, &value, 4, cudaMemcpyDeviceToHost);
}

void fetch(int *to, int *from) { cudaMemcpy(to, from, 4, cudaMemcpyHostToDevice); }
int otherCallersMayBeRight() {
  int *total, result;
  cudaMalloc(&total, sizeof(int));
  produce<<<1, 1>>>(total);
  fetch(&result, total);
  return result;
}
#endif
