// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <vector>

void elementCount(const float *in, size_t n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  cudaMemcpy(p, in, n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' takes bytes, but is given a count of 'float' elements of 4 bytes each [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-3]]:3: note: the destination is allocated here
}

void sizeOfVector(double *out, const std::vector<double> &in) {
  cudaMemcpy(out, in.data(), in.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' takes bytes, but is given a count of 'double' elements of 8 bytes each [cuplumb-memcpy-size]
}

void elementCountInMemset(size_t n) {
  int *p;
  cudaMalloc(&p, n * sizeof(int));
  cudaMemset(p, 0, n);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' takes bytes, but is given a count of 'int' elements of 4 bytes each [cuplumb-memcpy-size]
}

void sizeofPointer(float *out, const float *in) {
  cudaMemcpy(out, in, sizeof(in), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is the size of 'const float *', but the destination 'out' holds 'float' [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-2]]:23: note: the size is taken here
}

void sizeofContainer(int *out, const std::vector<int> &in) {
  cudaMemcpy(out, in.data(), sizeof(in), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is the size of 'std::vector<int>', but the source 'in' holds 'int' [cuplumb-memcpy-size]
}

void moreThanTheDestination(const int *in) {
  int result[4];
  cudaMemcpy(result, in, 8 * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 32 bytes, but the destination 'result' has room for 16 [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-3]]:7: note: the destination is declared here
}

void widerTypeInSizeof(float *out, size_t n) {
  std::vector<float> in(n, 1);
  cudaMemcpy(out, in.data(), n * sizeof(double), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given more bytes than the source 'in' has room for [cuplumb-memcpy-size]
}

void wholeSizeAtOffset(const char *in) {
  char *p;
  cudaMalloc(&p, 64);
  cudaMemcpy(p + 16, in, 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 64 bytes, but the destination 'p' has room for 48 [cuplumb-memcpy-size]
}

__constant__ float weights[8];
void moreThanTheSymbol(const float *in) {
  cudaMemcpyToSymbol(weights, in, 9 * sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbol' is given 36 bytes, but the destination 'weights' has room for 32 [cuplumb-memcpy-size]
}

void emptyVector(const int *in, size_t n) {
  std::vector<int> result;
  cudaMemcpy(result.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: the destination 'result' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-3]]:20: note: the destination is allocated here
}

void onlyReserved(const int *in, size_t n) {
  std::vector<int> result;
  result.reserve(n);
  cudaMemcpy(result.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: the destination 'result' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
}

void outOfClearedVector(int *out, std::vector<int> &in) {
  in.clear();
  cudaMemcpy(out, in.data(), 16, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the source 'in' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
}

// Correct code.

void countOfBytes(const char *in, size_t n) {
  char *p;
  cudaMalloc(&p, n);
  cudaMemcpy(p, in, n, cudaMemcpyHostToDevice);
}

void sizeAlreadyInBytes(const float *in, size_t bytes) {
  float *p;
  cudaMalloc(&p, bytes);
  cudaMemcpy(p, in, bytes, cudaMemcpyHostToDevice);
}

void partOfTheBuffer(const float *in, size_t n) {
  float *p;
  cudaMalloc(&p, 2 * n * sizeof(float));
  cudaMemcpy(p + n, in, n * sizeof(float), cudaMemcpyHostToDevice);
}

void pointerItselfIsCopied(float **slot, float *p) { cudaMemcpy(slot, &p, sizeof(p), cudaMemcpyHostToDevice); }

void resizedFirst(const int *in, size_t n) {
  std::vector<int> result;
  result.resize(n);
  cudaMemcpy(result.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
}

void filledInLoop(int *out, int n) {
  std::vector<int> in;
  for (int i = 0; i < n; ++i)
    in.push_back(i);
  cudaMemcpy(out, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
}

void grow(std::vector<int> &);
void filledElsewhere(int *out) {
  std::vector<int> in;
  grow(in);
  cudaMemcpy(out, in.data(), 16, cudaMemcpyHostToDevice);
}

void runsOnOverMembers(float *out) {
  float3 point = {1, 2, 3};
  cudaMemcpy(out, &point.x, sizeof point, cudaMemcpyHostToDevice);
}
