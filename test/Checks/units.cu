// Bytes and elements as units of a copy, and sources that nothing wrote.
// RUN: not cuplumb check --side=host %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not cuplumb check --side=host --inline-limit=0 %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cstdlib>

static void upload(float *to, const float *from, size_t count) {
  cudaMemcpy(to, from, count * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is multiplied by a 'sizeof' twice, so it overruns the destination 'device' [cuplumb-memcpy-size]
}
void bytesForACount(float *device, const float *host, int n) { upload(device, host, n * sizeof(float)); }

void bytesAsAnOffset(double *device, const double *host, int n) {
  size_t half = n / 2 * sizeof(double);
  cudaMemcpy(device + half, host + n / 2, half, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the destination 'device' of 'cudaMemcpy' is moved by a count of bytes, but points to 'double' [cuplumb-memcpy-size]
}

void tiles(float *out, const void *tile, size_t bytes, int count) {
  for (int i = 0; i < count; ++i)
    cudaMemcpy(out + i * bytes, tile, bytes, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:5: warning: 'cudaMemcpy' takes bytes, but the destination 'out' is moved by multiples of that count in elements of 'float' [cuplumb-memcpy-size]
}

void tilesInOneUnit(float *out, const void *tile, size_t bytes, size_t n, int count) {
  for (int i = 0; i < count; ++i) {
    cudaMemcpy((char *)out + i * bytes, tile, bytes, cudaMemcpyDeviceToDevice);
    cudaMemcpy(out + i * bytes / sizeof(float), tile, bytes, cudaMemcpyDeviceToDevice);
    cudaMemcpy(out + i * n, tile, n * sizeof(float), cudaMemcpyDeviceToDevice);
    cudaMemcpy(out + i * 4 * n, tile, n * 4, cudaMemcpyDeviceToDevice);
  }
}

void paddedDownload(float *host, const float *device, int n) {
  cudaMemcpy(host, device, ((n + 127) & ~127) * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given a size that is rounded up, but the destination 'host' comes from a caller with the exact count [cuplumb-memcpy-size]
}

void paddedProduct(float *device, int rows, int columns) {
  float *host = (float *)calloc(rows * columns, sizeof(float));
  cudaMemcpy(device, host, (rows * columns + 31) / 32 * 32 * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given a size that is rounded up, but the source 'host' has room for the exact count only [cuplumb-memcpy-size]
}

float resultOfNothing() {
  float *sum, result;
  cudaMalloc(&sum, sizeof result);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' overwrites its destination from 'sum', which nothing has written [cuplumb-memcpy-reversed]
  return result;
}

// Correct code.

void backToElements(float *device, const float *host, int n) {
  size_t bytes = n * sizeof(float);
  cudaMemcpy(device + bytes / 4, host + bytes / sizeof(float), (bytes >> 2) * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy((char *)device + bytes, host, (bytes + sizeof(float) - 1) / sizeof(float) * sizeof(float), cudaMemcpyHostToDevice);
}

void wordsForBits(unsigned *device, const unsigned *host, int bits) {
  cudaMemcpy(device, host, (bits + 31) / 32 * sizeof(unsigned), cudaMemcpyHostToDevice);
}

void paddingIsRuledOut(float *device, const float *host, int n) {
  if (n % 128 == 0)
    cudaMemcpy(device, host, (n + 127) / 128 * 128 * sizeof(float), cudaMemcpyHostToDevice);
}

void bandwidthOfAnything(int bytes) {
  void *host = malloc(bytes), *device;
  cudaMalloc(&device, bytes);
  cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
  free(host);
}
