"""Faults in the way that its argument names; the marks are those of faults.cu."""

import sys

import torch
import triton
import triton.language as tl

COPY = """
extern "C" __global__ void copy4(float4 *To, const float *From) {
  To[threadIdx.x] = reinterpret_cast<const float4 *>(From)[threadIdx.x];
}
"""
BINDING = """
#include <ATen/core/Tensor.h>
#include <torch/library.h>
static void copyInto(at::Tensor To, at::Tensor From) {
  copy4<<<1, 32>>>(static_cast<float4 *>(To.data_ptr()), From.data_ptr<float>());
}
TORCH_LIBRARY(faults, Library) { Library.def("copy_into", copyInto); }
"""


@triton.jit
def shifted_copy(to, source, shift, SIZE: tl.constexpr):
    index = tl.arange(0, SIZE)
    start = tl.multiple_of(tl.load(shift), 16)
    values = tl.load(source + start + index)  # triton: fault
    tl.store(to + index, values)


def load_extension():
    from torch.utils.cpp_extension import load_inline

    load_inline(
        "faults",
        cpp_sources="",
        cuda_sources=COPY + BINDING,
        extra_cuda_cflags=["-lineinfo"],
        is_python_module=False,
        no_implicit_headers=True,
    )


def extension():
    load_extension()
    x = torch.zeros(1024, device="cuda")
    y = torch.empty_like(x)
    for _ in range(2):  # Loading a kernel for the first time would wait for the GPU.
        torch.ops.faults.copy_into(y, x)
        y = y * 2 + 1
    torch.ops.faults.copy_into(y, x[1:])  # extension: launch
    for _ in range(10):
        y = y * 2 + 1


def triton_kernel():
    x = torch.zeros(2048, device="cuda")
    shift = torch.ones(1, dtype=torch.int32, device="cuda")
    shifted_copy[(1,)](torch.empty_like(x), x, shift, 1024)  # triton: launch


def raw_kernel():
    import cupy

    x = cupy.zeros(1024, dtype=cupy.float32)
    copy4 = cupy.RawKernel(COPY, "copy4", options=("-lineinfo",))
    copy4((1,), (32,), (cupy.empty_like(x), x[1:]))  # cupy: launch
    cupy.cuda.runtime.deviceSynchronize()


def bad_index():
    x = torch.zeros(8, device="cuda")
    index = torch.tensor([9], device="cuda")
    return x[index]  # index: launch


def graph():
    x = torch.zeros(2048, device="cuda")
    y = torch.empty_like(x)
    shift = torch.zeros(1, dtype=torch.int32, device="cuda")
    shifted_copy[(1,)](y, x, shift, 1024)
    captured = torch.cuda.CUDAGraph()
    with torch.cuda.graph(captured):
        shifted_copy[(1,)](y, x, shift, 1024)  # graph: launch
    shift += 1
    captured.replay()  # graph: replay


def test_in_pytest():
    raw_kernel()  # pytest: launch


def profiled():
    with torch.profiler.profile():
        triton_kernel()
        torch.cuda.synchronize()


CASES = {
    "build": load_extension,
    "extension": extension,
    "triton": triton_kernel,
    "cupy": raw_kernel,
    "index": bad_index,
    "graph": graph,
    "profiled": profiled,
}

if __name__ == "__main__":
    CASES[sys.argv[1]]()
    torch.cuda.synchronize()
