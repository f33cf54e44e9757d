// RUN: cd %S && cuplumb contracts contracts.cu -- -isystem ../Models/Inputs/torch 2>&1 | FileCheck %s --match-full-lines
// RUN: cuplumb contracts --format=json contracts.cu -- -isystem ../Models/Inputs/torch | FileCheck %s --check-prefix=JSON
// RUN: echo 'int broken(' > %t.cu && not cuplumb contracts %t.cu 2>&1 | grep 'was analysed in part'

#include <cassert>
#include <torch/extension.h>

// CHECK:      contracts.cu:[[@LINE+5]]: kernel 'rows' requires that
// CHECK-NEXT:   'in' is aligned to 16, for 'float4' at contracts.cu:[[@LINE+5]]
// CHECK-NEXT:   the device can reach 'in', for a read at contracts.cu:[[@LINE+4]]
// CHECK-NEXT:   the device can reach 'out', for a write at contracts.cu:[[@LINE+3]]
// CHECK-NEXT:   'stride' is a multiple of 4, for 'float4' at contracts.cu:[[@LINE+2]]
__global__ void rows(const float *in, int stride, float4 *out) {
  out[blockIdx.x] = *(const float4 *)(in + blockIdx.x * stride);
}

struct Image {
  float *planes[2];
  int pitch;
};
// CHECK-NEXT: contracts.cu:[[@LINE+7]]: function 'upload' requires that
// CHECK-NEXT:   'count' is a multiple of 3, for an assertion at contracts.cu:[[@LINE+7]]
// CHECK-NEXT:   the host can reach 'host', for 'cudaMemcpy' at contracts.cu:[[@LINE+7]]
// CHECK-NEXT:   'image.pitch' is a multiple of 4 in some calls, for 'float4' at contracts.cu:14
// CHECK-NEXT:   'image.planes[1]' is aligned to 16 in some calls, for 'float4' at contracts.cu:14
// CHECK-NEXT:   the device can reach 'image.planes[1]' in some calls, for a read at contracts.cu:14
// CHECK-NEXT:   'image.planes[1]' is device memory, for 'cudaMemcpy' at contracts.cu:[[@LINE+3]]
void upload(const Image &image, const float *host, int count, bool sums) {
  assert(count % 3 == 0);
  cudaMemcpy(image.planes[1], host, count * sizeof(float), cudaMemcpyHostToDevice);
  float4 *out;
  cudaMalloc(&out, 1024);
  if (sums)
    rows<<<8, 1>>>(image.planes[1], image.pitch, out);
}

// CHECK-NEXT: contracts.cu:[[@LINE+4]]: function 'forward' requires that
// CHECK-NEXT:   'x.data_ptr()' is aligned to 16, for 'float4' at contracts.cu:14
// CHECK-NEXT:   the device can reach 'x.data_ptr()', for a read at contracts.cu:14
// CHECK-NEXT:   'x.stride(0)' is a multiple of 4, for 'float4' at contracts.cu:14
void forward(torch::Tensor x) {
  rows<<<8, 1>>>(x.data_ptr<float>(), x.stride(0), (float4 *)torch::empty({32}, x.options()).data_ptr());
}

int unseenOffset();
// CHECK-NEXT: contracts.cu:[[@LINE+3]]: function 'lost' requires that
// CHECK-NEXT:   the host can reach 'bytes', for a read at contracts.cu:[[@LINE+2]]
// CHECK-NEXT:   unknown: an address is aligned to 4, for 'int' at contracts.cu:[[@LINE+1]]
int lost(const char *bytes) { return *(const int *)(bytes + unseenOffset()); }

// A function that falls back, or that no other file can name, is not listed.
__device__ float fallsBack(const float *p) { return (uintptr_t)p % 8 ? p[1] : ((const float2 *)p)->y; }
static int internal(const char *bytes) { return *(const int *)bytes; }
// CHECK-NEXT: cuplumb: 4 of 5 functions require something of their callers

// JSON:      "cuplumb-contracts": 1,
// JSON:      "kind": "kernel",
// JSON:      "name": "rows",
// JSON:      "conditional": false,
// JSON-NEXT: "file": "contracts.cu",
// JSON-NEXT: "for": "float4",
// JSON-NEXT: "input": "in",
// JSON-NEXT: "kind": "alignment",
// JSON-NEXT: "line": 14,
// JSON-NEXT: "multiple": 16
// JSON:      "space": "device-accessible"
// JSON:      "name": "fallsBack",
// JSON-NEXT: "requires": []
