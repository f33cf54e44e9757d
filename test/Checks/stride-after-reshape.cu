// `view` may keep the caller's strides, which are not followed.
// XFAIL: *
// RUN: not cuplumb check %s -- -isystem %S/../Models/Inputs/torch

#include <torch/extension.h>

__global__ void first(const float *in, long stride, float4 *out) {
  *out = *(const float4 *)(in + blockIdx.x * stride);
}

void firstOfEachRow(torch::Tensor x, float4 *out) {
  TORCH_CHECK((uintptr_t)x.data_ptr() % 16 == 0);
  x = x.view({-1, 256});
  first<<<8, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}
