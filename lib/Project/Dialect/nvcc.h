// Included before every CUDA file: Clang's view of the toolkit, then what nvcc
// offers beyond it. Code is only parsed, so a declaration is enough.

#pragma once
#pragma clang system_header

#include <__clang_cuda_runtime_wrapper.h>

// Clang's CUDA mode ignores the attribute that the toolkit uses. The text is
// cuplumb::ManagedAnnotation.
#undef __managed__
#define __managed__ __attribute__((device, annotate("cuplumb.managed")))
