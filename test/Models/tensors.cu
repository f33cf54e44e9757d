// RUN: not cuplumb check %s -- -isystem %S/Inputs/torch 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <torch/extension.h>
using torch::Tensor;

__global__ void clear(float *out) { out[threadIdx.x] = 0; }
__global__ void rows(float *out, long stride) {
  *reinterpret_cast<float4 *>(out + blockIdx.x * stride) = float4{};
  // CHECK: :[[@LINE-1]]:4: warning: address is written as 'float4', which requires 16, but is 4 bytes past a multiple of 16 when 'blockIdx.x' is 1
}

void stridesOfANewTensor() {
  Tensor good = torch::empty({8, 64}, torch::kCUDA), bad = torch::empty({8, 65}, torch::kCUDA);
  rows<<<8, 1>>>(good.data_ptr<float>(), good.stride(0));
  rows<<<8, 1>>>(bad.data_ptr<float>(), bad.sizes()[1]);
}

void newTensorsAreOnTheCPUByDefault(const Tensor &like) {
  clear<<<1, 32>>>(torch::empty({32}, torch::kFloat).data_ptr<float>());
  // CHECK: :[[@LINE-1]]:20: warning: kernel 'clear' writes pageable host memory [cuplumb-memory-space]
  clear<<<1, 32>>>(torch::empty({32}, torch::kCUDA).data_ptr<float>());
  clear<<<1, 32>>>(torch::empty({32}, like.options()).data_ptr<float>());
  clear<<<1, 32>>>(torch::empty_like(like, torch::kFloat).data_ptr<float>());
  clear<<<1, 32>>>(torch::empty({32}).cuda().data_ptr<float>());
  clear<<<1, 32>>>(torch::empty({32}, at::TensorOptions().pinned_memory(true)).data_ptr<float>());
}

float hostReadsACudaTensor(const Tensor &x, const Tensor &anywhere) {
  TORCH_CHECK(x.device().is_cuda());
  float first = anywhere.data_ptr<float>()[0];
  return first + x.data_ptr<float>()[0];
  // CHECK: :[[@LINE-1]]:20: warning: host code reads device memory [cuplumb-memory-space]
}

float eachOnItsSide(const Tensor &x) {
  if (!x.is_cuda())
    return x.data_ptr<float>()[0];
  clear<<<1, 32>>>(x.data_ptr<float>());
  return 0;
}

void blobKeepsItsMemory() {
  float host[32];
  clear<<<1, 32>>>(torch::from_blob(host, {32}, torch::kCUDA).data_ptr<float>());
  // CHECK: :[[@LINE-1]]:20: warning: kernel 'clear' writes host stack memory [cuplumb-memory-space]
}
