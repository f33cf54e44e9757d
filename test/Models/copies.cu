// Each copy is called once with its operands on the right sides, and once on the
// wrong ones. The calls compile against the toolkit's own headers.
// RUN: not cuplumb check --side=host %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cuda.h>

constexpr cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
__device__ char symbol[64];
alignas(4) char host[64];
void fill(void *);

char *filledOnDevice() {
  char *p;
  cudaMalloc(&p, 64);
  fill(p);
  return p;
}

void linear() {
  char *device = filledOnDevice();
  cudaMemcpy(device, host, 64, Up);
  cudaMemcpy(host, device, 64, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cudaMemcpyAsync(host, device, 64, Down, 0);
  cudaMemcpyAsync(device, host, 64, Down, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyAsync' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void rows() {
  char *device = filledOnDevice();
  cudaMemcpy2D(device, 16, host, 16, 16, 4, Up);
  cudaMemcpy2D(host, 16, device, 16, 16, 4, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2D' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cudaMemcpy2DAsync(host, 16, device, 16, 16, 4, Down, 0);
  cudaMemcpy2DAsync(device, 16, host, 16, 16, 4, Down, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2DAsync' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void peers(char *other) {
  char *device = filledOnDevice();
  cudaMemcpyPeer(device, 0, other, 1, 64);
  cudaMemcpyPeer(host, 0, other, 1, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyPeer' copies device to device, but the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cudaMemcpyPeerAsync(other, 0, device, 1, 64, 0);
  cudaMemcpyPeerAsync(other, 0, host, 1, 64, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyPeerAsync' copies device to device, but the source 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuMemcpyPeer((CUdeviceptr)other, nullptr, (CUdeviceptr)device, nullptr, 64);
  cuMemcpyPeer((CUdeviceptr)other, nullptr, (CUdeviceptr)host, nullptr, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyPeer' copies device to device, but the source 'host' is pageable host memory [cuplumb-memcpy-direction]
}

void symbols() {
  char *device = filledOnDevice();
  cudaMemcpyToSymbol(symbol, host, 64);
  cudaMemcpyToSymbol(symbol, device, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbol' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpyToSymbolAsync(symbol, host, 64, 0, Up, 0);
  cudaMemcpyToSymbolAsync(symbol, device, 64, 0, Up, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbolAsync' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpyFromSymbol(host, symbol, 64);
  cudaMemcpyFromSymbol(device, symbol, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyFromSymbol' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpyFromSymbolAsync(device, symbol, 64, 0, cudaMemcpyDeviceToDevice, 0);
  cudaMemcpyFromSymbolAsync(host, symbol, 64, 0, cudaMemcpyDeviceToDevice, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyFromSymbolAsync' copies device to device, but the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cudaMemcpyToSymbol(symbol, host, 32, 32);
  cudaMemcpyToSymbol(symbol, host, 32, 33);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbol' is given 32 bytes, but the destination 'symbol' has room for 31 [cuplumb-memcpy-size]
}

void arrays(cudaArray_t array) {
  char *device = filledOnDevice();
  cudaMemcpyToArray(array, 0, 0, host, 64, Up);
  cudaMemcpyToArray(array, 0, 0, device, 64, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToArray' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpyFromArray(host, array, 0, 0, 64, Down);
  cudaMemcpyFromArray(device, array, 0, 0, 64, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyFromArray' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, Up);
  cudaMemcpy2DToArray(array, 0, 0, device, 16, 16, 4, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2DToArray' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpy2DFromArray(host, 16, array, 0, 0, 16, 4, Down);
  cudaMemcpy2DFromArray(device, 16, array, 0, 0, 16, 4, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2DFromArray' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void graphNode(cudaGraphNode_t *node, cudaGraph_t graph) {
  char *device = filledOnDevice();
  cudaGraphAddMemcpyNode1D(node, graph, nullptr, 0, device, host, 64, Up);
  cudaGraphAddMemcpyNode1D(node, graph, nullptr, 0, host, device, 64, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphAddMemcpyNode1D' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
}

cudaMemcpy3DParms describe3D(void *to, void *from) {
  cudaMemcpy3DParms copy = {};
  copy.dstPtr = make_cudaPitchedPtr(to, 16, 16, 2);
  copy.srcPtr = make_cudaPitchedPtr(from, 16, 16, 2);
  copy.extent = make_cudaExtent(16, 2, 2);
  copy.kind = Up;
  return copy;
}
void volumes(cudaGraphNode_t *node, cudaGraph_t graph) {
  char *device = filledOnDevice();
  auto right = describe3D(device, host), wrong = describe3D(host, device);
  cudaMemcpy3D(&right);
  cudaMemcpy3D(&wrong);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy3D' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cudaMemcpy3DAsync(&right, 0);
  cudaMemcpy3DAsync(&wrong, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy3DAsync' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cudaGraphAddMemcpyNode(node, graph, nullptr, 0, &right);
  cudaGraphAddMemcpyNode(node, graph, nullptr, 0, &wrong);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphAddMemcpyNode' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
}

void peerVolume() {
  cudaMemcpy3DPeerParms copy = {};
  copy.dstPtr.ptr = filledOnDevice();
  copy.srcPtr.ptr = filledOnDevice();
  cudaMemcpy3DPeer(&copy);
  copy.srcPtr.ptr = host;
  cudaMemcpy3DPeer(&copy);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy3DPeer' copies device to device, but the source 'host' is pageable host memory [cuplumb-memcpy-direction]
}

void driver(CUdeviceptr other) {
  char *device = filledOnDevice();
  cuMemcpyHtoD((CUdeviceptr)device, host, 64);
  cuMemcpyHtoD((CUdeviceptr)host, device, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyHtoD' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuMemcpyHtoDAsync((CUdeviceptr)device, host, 64, 0);
  cuMemcpyHtoDAsync((CUdeviceptr)host, device, 64, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyHtoDAsync' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuMemcpyDtoH(host, (CUdeviceptr)device, 64);
  cuMemcpyDtoH(device, (CUdeviceptr)host, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyDtoH' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
  cuMemcpyDtoD(other, (CUdeviceptr)device, 64);
  cuMemcpyDtoD(other, (CUdeviceptr)host, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyDtoD' copies device to device, but the source 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuMemcpy(other, (CUdeviceptr)host, 64);
  cuMemcpy(other, (CUdeviceptr)host, 65);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpy' is given 65 bytes, but the source 'host' has room for 64 [cuplumb-memcpy-size]
}

void driverArrays(CUarray array) {
  char *device = filledOnDevice();
  cuMemcpyHtoA(array, 0, host, 64);
  cuMemcpyHtoA(array, 0, device, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyHtoA' copies host to device, but the source 'p' is device memory [cuplumb-memcpy-direction]
  cuMemcpyAtoH(host, array, 0, 64);
  cuMemcpyAtoH(device, array, 0, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyAtoH' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cuMemcpyDtoA(array, 0, (CUdeviceptr)device, 64);
  cuMemcpyDtoA(array, 0, (CUdeviceptr)host, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyDtoA' copies device to device, but the source 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuMemcpyAtoD((CUdeviceptr)device, array, 0, 64);
  cuMemcpyAtoD((CUdeviceptr)host, array, 0, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpyAtoD' copies device to device, but the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
}

template <typename Description>
Description describeUpload(void *to, void *from) {
  Description copy = {};
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = (CUdeviceptr)to;
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = from;
  return copy;
}

void driverRows() {
  char *device = filledOnDevice();
  auto right = describeUpload<CUDA_MEMCPY2D>(device, host), wrong = describeUpload<CUDA_MEMCPY2D>(host, device);
  cuMemcpy2D(&right);
  cuMemcpy2D(&wrong);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpy2D' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuMemcpy2DUnaligned(&right);
  cuMemcpy2DUnaligned(&wrong);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpy2DUnaligned' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
}

void driverVolumes(CUgraphNode *node, CUgraph graph) {
  char *device = filledOnDevice();
  auto right = describeUpload<CUDA_MEMCPY3D>(device, host), wrong = describeUpload<CUDA_MEMCPY3D>(host, device);
  cuMemcpy3D(&right);
  cuMemcpy3D(&wrong);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpy3D' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
  cuGraphAddMemcpyNode(node, graph, nullptr, 0, &right, nullptr);
  cuGraphAddMemcpyNode(node, graph, nullptr, 0, &wrong, nullptr);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuGraphAddMemcpyNode' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
}

void driverPeerVolume() {
  char *device = filledOnDevice();
  auto right = describeUpload<CUDA_MEMCPY3D_PEER>(device, host), wrong = describeUpload<CUDA_MEMCPY3D_PEER>(host, device);
  cuMemcpy3DPeer(&right);
  cuMemcpy3DPeer(&wrong);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemcpy3DPeer' copies host to device, but the source 'p' is device memory and the destination 'host' is pageable host memory [cuplumb-memcpy-direction]
}

void fills() {
  char *device = filledOnDevice();
  cudaMemset(device, 0, 64);
  cudaMemset(host, 0, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cudaMemsetAsync(device, 0, 64, 0);
  cudaMemsetAsync(host, 0, 64, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemsetAsync' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cuMemsetD8((CUdeviceptr)device, 0, 64);
  cuMemsetD8((CUdeviceptr)host, 0, 64);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD8' requires device memory, but is given pageable host memory [cuplumb-memory-space]
}

void wideFills() {
  char *device = filledOnDevice();
  cuMemsetD16((CUdeviceptr)device, 0, 32);
  cuMemsetD16((CUdeviceptr)host, 0, 32);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD16' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cuMemsetD32((CUdeviceptr)device, 0, 16);
  cuMemsetD32((CUdeviceptr)host, 0, 16);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD32' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cudaMemset2D(device, 16, 0, 16, 4);
  cudaMemset2D(host, 16, 0, 16, 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset2D' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cuMemsetD2D8((CUdeviceptr)device, 16, 0, 16, 4);
  cuMemsetD2D8((CUdeviceptr)host, 16, 0, 16, 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD2D8' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cuMemsetD2D16((CUdeviceptr)device, 16, 0, 8, 4);
  cuMemsetD2D16((CUdeviceptr)host, 16, 0, 8, 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD2D16' requires device memory, but is given pageable host memory [cuplumb-memory-space]
  cuMemsetD2D32((CUdeviceptr)device, 16, 0, 4, 4);
  cuMemsetD2D32((CUdeviceptr)host, 16, 0, 4, 4);
  // CHECK: :[[@LINE-1]]:3: warning: 'cuMemsetD2D32' requires device memory, but is given pageable host memory [cuplumb-memory-space]
}

void byTheCallingThread() {
  memcpy(host, filledOnDevice(), 64);
  // CHECK: :[[@LINE-1]]:3: warning: host code reads device memory [cuplumb-memory-space]
}

void overlapping() {
  memmove(filledOnDevice(), host, 64);
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
}

void filledByTheCallingThread() {
  memset(filledOnDevice(), 0, 64);
  // CHECK: :[[@LINE-1]]:3: warning: host code writes device memory [cuplumb-memory-space]
}

void arrayToArray(cudaArray_t to, cudaArray_t from) {
  cudaMemcpy2DArrayToArray(to, 0, 0, from, 0, 0, 16, 4);
  cudaMemcpy2DArrayToArray(to, 0, 0, from, 0, 0, 16, 4, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2DArrayToArray' copies host to device, but the source is device memory [cuplumb-memcpy-direction]
  cudaMemcpyArrayToArray(to, 0, 0, from, 0, 0, 64);
  cudaMemcpyArrayToArray(to, 0, 0, from, 0, 0, 64, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyArrayToArray' copies device to host, but the destination is device memory [cuplumb-memcpy-direction]
}

void updatedNodes(cudaGraphExec_t graph, cudaGraphNode_t node) {
  char *device = filledOnDevice();
  cudaGraphMemcpyNodeSetParams1D(node, device, host, 64, Up);
  cudaGraphMemcpyNodeSetParams1D(node, device, host, 64, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphMemcpyNodeSetParams1D' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaGraphExecMemcpyNodeSetParams1D(graph, node, device, host, 64, Up);
  cudaGraphExecMemcpyNodeSetParams1D(graph, node, device, host, 64, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphExecMemcpyNodeSetParams1D' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaGraphMemcpyNodeSetParamsToSymbol(node, symbol, host, 32, 32, Up);
  cudaGraphMemcpyNodeSetParamsToSymbol(node, symbol, host, 32, 33, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphMemcpyNodeSetParamsToSymbol' is given 32 bytes, but the destination 'symbol' has room for 31 [cuplumb-memcpy-size]
  cudaGraphMemcpyNodeSetParamsFromSymbol(node, host, symbol, 64, 0, Down);
  cudaGraphMemcpyNodeSetParamsFromSymbol(node, device, symbol, 64, 0, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphMemcpyNodeSetParamsFromSymbol' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaGraphExecMemcpyNodeSetParamsToSymbol(graph, node, symbol, host, 32, 32, Up);
  cudaGraphExecMemcpyNodeSetParamsToSymbol(graph, node, symbol, host, 32, 33, Up);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphExecMemcpyNodeSetParamsToSymbol' is given 32 bytes, but the destination 'symbol' has room for 31 [cuplumb-memcpy-size]
  cudaGraphExecMemcpyNodeSetParamsFromSymbol(graph, node, host, symbol, 64, 0, Down);
  cudaGraphExecMemcpyNodeSetParamsFromSymbol(graph, node, device, symbol, 64, 0, Down);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphExecMemcpyNodeSetParamsFromSymbol' copies device to host, but the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaMemcpy3DParms copy = {};
  copy.srcPtr.ptr = host;
  copy.dstPtr.ptr = device;
  copy.kind = Up;
  cudaGraphMemcpyNodeSetParams(node, &copy);
  cudaGraphExecMemcpyNodeSetParams(graph, node, &copy);
  copy.kind = Down;
  cudaGraphMemcpyNodeSetParams(node, &copy);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphMemcpyNodeSetParams' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
  cudaGraphExecMemcpyNodeSetParams(graph, node, &copy);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaGraphExecMemcpyNodeSetParams' copies device to host, but the source 'host' is pageable host memory and the destination 'p' is device memory [cuplumb-memcpy-direction]
}

void volumeFill(cudaExtent extent) {
  cudaMemset3D(make_cudaPitchedPtr(filledOnDevice(), 16, 16, 4), 0, extent);
  cudaMemset3D(make_cudaPitchedPtr(host, 16, 16, 4), 0, extent);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset3D' requires device memory, but is given pageable host memory [cuplumb-memory-space]
}
