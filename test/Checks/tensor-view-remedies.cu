// RUN: not cuplumb check %s -- -isystem %S/../Models/Inputs/torch | FileCheck %s --implicit-check-not=warning:

#include <torch/extension.h>

__global__ void first(const float *in, long stride, float4 *out) {
  *out = *(const float4 *)(in + 4 * blockIdx.x * stride);
}

static bool isOff(const torch::Tensor &x) { return (uintptr_t)x.data_ptr() % 16 != 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: a view of 'x' {{.*}} [cuplumb-tensor-view]
void keepsTheAddress(torch::Tensor x, float4 *out) {
  if (isOff(x) || x.stride(1) != 1)
    x = x.contiguous();
  first<<<8, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

void copies(torch::Tensor x, float4 *out) {
  if (isOff(x) || x.stride(1) != 1)
    x = x.clone();
  first<<<8, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

void copiesIfStillOff(torch::Tensor x, float4 *out) {
  if (isOff(x) || x.stride(1) != 1)
    x = x.contiguous();
  if (isOff(x))
    x = x.clone();
  first<<<8, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

void launchesNothing(torch::Tensor x, float4 *out) {
  int width = isOff(x) ? 1 : 4;
  if (width == 4)
    first<<<8, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}
