// RUN: not cuplumb check --side=host %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cublas_v2.h>

float host[16];

void vectorsAndMatrices() {
  float *device;
  cudaMalloc(&device, sizeof host);
  cublasSetVector(16, sizeof(float), host, 1, device, 1);
  cublasSetVector(16, sizeof(float), device, 1, host, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasSetVector' copies host to device, but the source 'device' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cublasGetVector(16, sizeof(float), device, 1, host, 1);
  cublasGetVector(16, sizeof(float), host, 1, device, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasGetVector' copies device to host, but the source 'host' is pageable host memory and the destination 'device' is device memory [cuplumb-memcpy-direction]
  cublasSetVectorAsync_64(16, sizeof(float), host, 1, device, 1, 0);
  cublasSetVectorAsync_64(16, sizeof(float), device, 1, host, 1, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasSetVectorAsync_64' copies host to device, but the source 'device' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cublasSetMatrix(4, 4, sizeof(float), host, 4, device, 4);
  cublasSetMatrix(4, 4, sizeof(float), device, 4, host, 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasSetMatrix' copies host to device, but the source 'device' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cublasGetMatrix(4, 4, sizeof(float), device, 4, host, 4);
  cublasGetMatrix(4, 4, sizeof(float), host, 4, device, 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasGetMatrix' copies device to host, but the source 'host' is pageable host memory and the destination 'device' is device memory [cuplumb-memcpy-direction]
}

void tooManyElements(float *device) {
  cublasGetVector(17, sizeof(float), device, 1, host, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasGetVector' is given 68 bytes, but the destination 'host' has room for 64 [cuplumb-memcpy-size]
}
