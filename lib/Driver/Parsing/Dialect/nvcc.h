// Included before every CUDA file: Clang's view of the toolkit, then what nvcc
// offers beyond it. Code is only parsed, so a declaration is often enough.

#ifndef __CUPLUMB_NVCC_H
#define __CUPLUMB_NVCC_H
#pragma clang system_header

// The toolkit's texture and surface functions all call this built-in of nvcc.
// Clang's implementation of it is a third of the time of parsing a small file.
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
template <typename... _Operands>
__attribute__((device)) void __nv_tex_surf_handler(const char *, _Operands...);

// Unlike nvcc, Clang always includes cuda.h and a header of cuRAND. They use
// these names, which a build may well define, as in -DN=1024.
#pragma push_macro("MAT")
#undef MAT
#pragma push_macro("N")
#undef N
#pragma push_macro("V")
#undef V
#pragma push_macro("X")
#undef X
#pragma push_macro("X1")
#undef X1
#pragma push_macro("X2")
#undef X2
#pragma push_macro("Y")
#undef Y
#pragma push_macro("pi")
#undef pi

#include <__clang_cuda_runtime_wrapper.h>

#pragma pop_macro("MAT")
#pragma pop_macro("N")
#pragma pop_macro("V")
#pragma pop_macro("X")
#pragma pop_macro("X1")
#pragma pop_macro("X2")
#pragma pop_macro("Y")
#pragma pop_macro("pi")

// Clang leaves it empty, and programs write `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1

// nvcc's own prelude includes these, and programs rely on it.
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#include <utility>

#include "nvcc_host_math.h"
#include "nvcc_intrinsics.h"

// Clang's CUDA mode ignores the attribute that the toolkit uses. The text is
// cuplumb::ManagedAnnotation.
#undef __managed__
#define __managed__ __attribute__((device, annotate("cuplumb.managed")))

// For TokenRepair: a built-in variable with the type that it has in nvcc. A
// program's own variable of that name stays as it is.
template <typename _Own> constexpr _Own &&__cuplumb_value(_Own &&__own) {
  return static_cast<_Own &&>(__own);
}
#define __CUPLUMB_VALUE(_Type, __name)                                         \
  __device__ inline _Type __cuplumb_value(decltype(__name) &) { return __name; }
__CUPLUMB_VALUE(uint3, threadIdx)
__CUPLUMB_VALUE(uint3, blockIdx)
__CUPLUMB_VALUE(dim3, blockDim)
__CUPLUMB_VALUE(dim3, gridDim)
#undef __CUPLUMB_VALUE

// To Clang, an extended lambda is a lambda like any other.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#endif
