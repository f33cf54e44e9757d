// DEFINE: %{check} = not cuplumb check %s
// DEFINE: %{rest} = -- -isystem %S/../Models/Inputs/torch 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %{check} %{rest}
// RUN: %{check} --inline-limit=0 %{rest}
// RUN: %{check} -- -I %S/../Models/Inputs/torch 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cassert>
#include <torch/extension.h>
using torch::Tensor;

__global__ void copy4(const float *in, float *out) {
  reinterpret_cast<float4 *>(out)[threadIdx.x] = reinterpret_cast<const float4 *>(in)[threadIdx.x];
}

__global__ void rows(const float *in, long stride, float4 *out) {
  out[blockIdx.x] = *reinterpret_cast<const float4 *>(in + blockIdx.x * stride);
}

static bool isAligned(const Tensor &t) { return (uintptr_t)t.data_ptr() % 16 == 0; }

// CHECK: :[[@LINE+3]]:8: warning: a view of 'x' can reach a wide access unchecked; 'x[1:]' of a flat tensor is misaligned [cuplumb-tensor-view]
// CHECK: note: 'x' is read as 'float4', which requires 16; test 'TORCH_CHECK((uintptr_t)x.data_ptr() % 16 == 0)' first
// CHECK-NOT: note:
Tensor contiguousProvesNothing(Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.numel() % 4 == 0);
  x = x.contiguous();
  Tensor out = torch::empty_like(x);
  copy4<<<1, 32>>>(x.data_ptr<float>(), out.data_ptr<float>());
  return out;
}

// CHECK: :[[@LINE+1]]:6: warning: a view of {{'x' or 'out'|'out' or 'x'}} can reach a wide access unchecked
void oneFindingForAll(const Tensor &x, Tensor &out) {
  copy4<<<1, 32>>>((const float *)x.data_ptr(), static_cast<float *>(out.data_ptr()));
  copy4<<<1, 64>>>(x.const_data_ptr<float>(), out.data_ptr<float>());
}

// CHECK: :[[@LINE+2]]:6: warning: a view of 'x' can reach a wide access unchecked; 'torch.nn.functional.pad(x, (0, 1))[..., :-1]' is misaligned
// CHECK: note: 'x' is read as 'float4', which requires 16; test 'TORCH_CHECK(x.stride(0) % 4 == 0)' first
void strideIsLeftOut(const Tensor &x, float4 *out) {
  TORCH_CHECK(isAligned(x) && x.stride(-1) == 1 && x.size(-1) % 4 == 0);
  rows<<<32, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

// CHECK: :[[@LINE+1]]:6: warning: a view of 'x' can reach a wide access unchecked; 'x.new_empty(x.numel() + 1)[1:].view_as(x)' is misaligned
void rowsOfWholeVectors(const Tensor &x, float4 *out) {
  TORCH_CHECK(x.is_contiguous() && x.size(1) % 4 == 0);
  rows<<<32, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

// CHECK: :[[@LINE+1]]:6: warning: a view of {{.*}}'list[1]'
void inContainers(const std::vector<Tensor> &list, std::optional<Tensor> out) {
  copy4<<<1, 32>>>(list[1].data_ptr<float>(), out ? out->data_ptr<float>() : nullptr);
}

__global__ void accessed(at::PackedTensorAccessor32<float, 2> in, float4 *out) {
  *out = *reinterpret_cast<float4 *>(in.data() + blockIdx.x * in.stride(0));
}
// CHECK: :[[@LINE+2]]:6: warning: a view of 'x'
// CHECK: note: {{.*}}(uintptr_t)x.data_ptr() % 16 == 0 && x.stride(0) % 4 == 0
void throughAccessor(Tensor x, float4 *out) { accessed<<<8, 1>>>(x.packed_accessor32<float, 2>(), out); }

__global__ void words(const uint4 *in, uint4 *out) { *out = *in; }
// CHECK: :[[@LINE+1]]:6: warning: a view of 'x'
void untypedAsVector(Tensor x, uint4 *out) { words<<<1, 1>>>((const uint4 *)x.view({-1}).data_ptr(), out); }

// The function that Python calls is reported, and not what it calls.
void inner(const Tensor &x, const Tensor &out) { copy4<<<1, 32>>>(x.data_ptr<float>(), out.data_ptr<float>()); }
// CHECK: :[[@LINE+1]]:6: warning: a view of 'input' can
void outer(const Tensor &input) {
  input.mul_(2);
  inner(input, torch::empty({128}, input.options()));
}
void registerAll() { torch::bind("outer", &outer); }

// This one is copied as plain data.
namespace tvm::ffi {
struct TensorView {
  void *Data;
  long *Strides;
  void *data_ptr() const { return Data; }
};
} // namespace tvm::ffi
static uint4 *wordsOf(tvm::ffi::TensorView view) { return static_cast<uint4 *>(view.data_ptr()); }
// CHECK: :[[@LINE+1]]:6: warning: a view of 'x'
void throughDLPack(tvm::ffi::TensorView x, uint4 *out) { words<<<1, 1>>>(wordsOf(x), out); }

// Correct code.

void tested(const Tensor &x, const Tensor &out) {
  TORCH_CHECK(isAligned(x) && isAligned(out));
  x.mul_(2);
  copy4<<<1, 32>>>(x.data_ptr<float>(), out.data_ptr<float>());
}

void cloned(Tensor x) {
  if (!isAligned(x))
    x = x.clone();
  copy4<<<1, 32>>>(x.data_ptr<float>(), x.data_ptr<float>());
}

void offsetIsTested(const Tensor &x) {
  TORCH_CHECK(x.storage_offset() == 0);
  copy4<<<1, 32>>>(x.data_ptr<float>(), x.data_ptr<float>());
}

void listIsTested(const std::vector<Tensor> &list) {
  for (const Tensor &t : list)
    TORCH_CHECK(isAligned(t));
  copy4<<<1, 32>>>(list[0].data_ptr<float>(), list[1].data_ptr<float>());
}

void bothAreTested(const Tensor &x, float4 *out) {
  TORCH_CHECK(x.dim() == 2 && isAligned(x) && x.stride(-2) % 4 == 0);
  rows<<<32, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

void denseRows(const Tensor &x, float4 *out) {
  TORCH_CHECK(isAligned(x) && x.is_contiguous() && x.size(1) % 4 == 0);
  rows<<<32, 1>>>(x.data_ptr<float>(), x.stride(0), out);
}

__global__ void scale(float *values, const float2 *complex) { values[threadIdx.x] *= complex[0].x; }
void elementsOfAnUntypedAddress(const Tensor &x, const Tensor &z, const Tensor &wide) {
  TORCH_CHECK(isAligned(wide));
  copy4<<<1, 32>>>(wide.data_ptr<float>(), wide.data_ptr<float>());
  scale<<<1, 32>>>((float *)x.data_ptr(), (const float2 *)z.data_ptr());
  scale<<<1, 32>>>((float *)((char *)x.data_ptr() + x.stride(0) * x.element_size()), (const float2 *)z.data_ptr());
}

void mayBeNewStorage(const Tensor &x, Tensor out) {
  out.resize_({128});
  copy4<<<1, 32>>>(x.to(torch::kFloat).data_ptr<float>(), out.data_ptr<float>());
}

__global__ void planes(const float *in, long plane, long row, float4 *out) {
  *out = *(const float4 *)(in + blockIdx.y * plane + blockIdx.x * row);
}
// CHECK: :[[@LINE+2]]:6: warning: a view of 'x'
// CHECK: note: {{.*}}data_ptr() % 16 == 0 && x.stride(0) % 4 == 0 && x.stride(1) % 4 == 0)' first
void namesEveryStride(const Tensor &x, float4 *out) {
  planes<<<dim3(8, 8), 1>>>(x.data_ptr<float>(), x.stride(0), x.stride(1), out);
}
