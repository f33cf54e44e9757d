// Included before every CUDA file: Clang's view of the toolkit, then what nvcc
// offers beyond it. Code is only parsed, so a declaration is often enough.

#pragma once
#pragma clang system_header

// The toolkit's texture and surface functions all call this built-in of nvcc.
// Clang's implementation of it is a third of the time of parsing a small file.
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
template <typename... Operands>
__attribute__((device)) void __nv_tex_surf_handler(const char *, Operands...);

#include <__clang_cuda_runtime_wrapper.h>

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

// To Clang, an extended lambda is a lambda like any other.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
