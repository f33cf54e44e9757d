// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cstdio>
#include <vector>

__global__ void produce(int *out) { out[threadIdx.x] = 1; }
__global__ void consume(const int *in, int *out) { *out = in[threadIdx.x]; }
__global__ void accumulate(int *total) { atomicAdd(total, 1); }
void fillElsewhere(int *);

int *onDevice(size_t count) {
  int *p;
  cudaMalloc(&p, count * sizeof(int));
  return p;
}

int fromUnwrittenMemory() {
  int *out = onDevice(4), result[4];
  produce<<<1, 4>>>(out);
  cudaMemcpy(out, result, sizeof result, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' overwrites a kernel's unread output from 'result', which nothing has written [cuplumb-memcpy-reversed]
  // CHECK: :[[@LINE+5]]:10: note: the source is read here as if it held the result
  // CHECK: :[[@LINE-4]]:3: note: the destination is last written by this launch
  // CHECK: :[[@LINE-11]]:3: note: the destination is allocated here
  // CHECK: :[[@LINE-7]]:27: note: the source is declared here
  // CHECK: :[[@LINE-6]]:3: note: swap the operands
  return result[0];
}

int fromDefaultFill(int n) {
  std::vector<int> result(n);
  int *out = onDevice(n);
  produce<<<1, n>>>(out);
  cudaMemcpy(out, result.data(), n * sizeof(int), cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' overwrites a kernel's unread output from 'result', which holds only its initial fill [cuplumb-memcpy-reversed]
  return result[0];
}

// A swap alone would contradict the kind, so none is offered.
int downloadWrittenAsUpload() {
  int *out = onDevice(1), result = 0;
  produce<<<1, 1>>>(out);
  cudaMemcpy(out, &result, sizeof result, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' overwrites a kernel's unread output from 'result', which holds only its initial fill [cuplumb-memcpy-reversed]
  // CHECK: :[[@LINE+4]]:10: note: the source is read here as if it held the result
  // CHECK: :[[@LINE-4]]:3: note: the destination is last written by this launch
  // CHECK: :[[@LINE-34]]:3: note: the destination is allocated here
  // CHECK: :[[@LINE-7]]:27: note: the source is declared here
  return result;
}

void uploadWrittenAsDownload(int *out) {
  int input[4] = {1, 2, 3, 4}, *in = onDevice(4);
  cudaMemcpy(input, in, sizeof input, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' overwrites data that nothing has read from 'p', which nothing has written [cuplumb-memcpy-reversed]
  consume<<<1, 4>>>(in, out);
}

void betweenDeviceBuffers(int *out) {
  int *current = onDevice(4), *saved = onDevice(4);
  produce<<<1, 4>>>(current);
  cudaMemcpy(current, saved, 16, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' overwrites a kernel's unread output from 'p', which nothing has written [cuplumb-memcpy-reversed]
  consume<<<1, 4>>>(saved, out);
}

struct View {
  int *data;
  __device__ int &operator[](int i) const { return data[i]; }
};
__global__ void produceInView(View out) { out[threadIdx.x] = 1; }
int pointerInsideView() {
  View out{onDevice(4)};
  int result[4] = {};
  produceInView<<<1, 4>>>(out);
  cudaMemcpyAsync(out.data, result, sizeof result, cudaMemcpyDefault);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyAsync' overwrites a kernel's unread output from 'result', which holds only its initial fill [cuplumb-memcpy-reversed]
  cudaDeviceSynchronize();
  return result[0];
}

// Correct code.

int readBack() {
  int *out = onDevice(4), result[4];
  produce<<<1, 4>>>(out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDefault);
  return result[0];
}

int deliberateReset() {
  int *total = onDevice(1), zero = 0, result;
  produce<<<1, 1>>>(total);
  cudaMemcpy(total, &zero, sizeof zero, cudaMemcpyDefault);
  accumulate<<<1, 32>>>(total);
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDefault);
  return result;
}

int oneVariableForResetAndResult(int rounds) {
  int *total = onDevice(1), sum = 0;
  for (int i = 0; i < rounds; ++i) {
    int value = 0;
    cudaMemcpy(total, &value, sizeof value, cudaMemcpyHostToDevice);
    accumulate<<<1, 32>>>(total);
    cudaMemcpy(&value, total, sizeof value, cudaMemcpyDeviceToHost);
    sum += value;
  }
  return sum;
}

void sourceFilledElsewhere() {
  int *out = onDevice(4), input[4];
  produce<<<1, 4>>>(out);
  fillElsewhere(input);
  cudaMemcpy(out, input, sizeof input, cudaMemcpyDefault);
}

__global__ void unseen(int *);
int writtenByUnseenKernel() {
  int *out = onDevice(1), result = 7;
  unseen<<<1, 1>>>(out);
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDefault);
  return result;
}

void writtenInEarlierIteration(int steps) {
  int *state = onDevice(4), previous[4] = {1, 2, 3, 4};
  for (int i = 0; i < steps; ++i) {
    if (i > 0)
      cudaMemcpy(previous, state, sizeof previous, cudaMemcpyDefault);
    printf("%d\n", previous[0]);
    produce<<<1, 4>>>(state);
  }
}
