// Device functions of nvcc that Clang's CUDA headers lack.

#pragma once
#pragma clang system_header

// Loads and stores with a cache hint. Clang has some, for some types.
#define __CUPLUMB_HINTED(_Tp)                                                  \
  __device__ _Tp __ldca(const _Tp *);                                          \
  __device__ _Tp __ldcg(const _Tp *);                                          \
  __device__ _Tp __ldcs(const _Tp *);                                          \
  __device__ _Tp __ldcv(const _Tp *);                                          \
  __device__ _Tp __ldlu(const _Tp *);                                          \
  __device__ void __stcg(_Tp *, _Tp);                                          \
  __device__ void __stcs(_Tp *, _Tp);                                          \
  __device__ void __stwb(_Tp *, _Tp);                                          \
  __device__ void __stwt(_Tp *, _Tp);
#define __CUPLUMB_HINTED_INTEGER(_Tp)                                          \
  __CUPLUMB_HINTED(signed _Tp) __CUPLUMB_HINTED(unsigned _Tp)
#define __CUPLUMB_HINTED_VECTOR(_Tp)                                           \
  __CUPLUMB_HINTED(_Tp) __CUPLUMB_HINTED(u##_Tp)

// clang-format off
__CUPLUMB_HINTED(char)
__CUPLUMB_HINTED_INTEGER(char)
__CUPLUMB_HINTED_INTEGER(short)
__CUPLUMB_HINTED_INTEGER(int)
__CUPLUMB_HINTED_INTEGER(long)
__CUPLUMB_HINTED_INTEGER(long long)
__CUPLUMB_HINTED_VECTOR(char2)
__CUPLUMB_HINTED_VECTOR(char4)
__CUPLUMB_HINTED_VECTOR(short2)
__CUPLUMB_HINTED_VECTOR(short4)
__CUPLUMB_HINTED_VECTOR(int2)
__CUPLUMB_HINTED_VECTOR(int4)
__CUPLUMB_HINTED_VECTOR(longlong2)
__CUPLUMB_HINTED(float)
__CUPLUMB_HINTED(float2)
__CUPLUMB_HINTED(float4)
__CUPLUMB_HINTED(double)
__CUPLUMB_HINTED(double2)
// clang-format on

#undef __CUPLUMB_HINTED_VECTOR
#undef __CUPLUMB_HINTED_INTEGER
#undef __CUPLUMB_HINTED

__device__ void *__nv_aligned_device_malloc(size_t __size, size_t __alignment);

template <bool, typename> struct __cuplumb_if {};
template <typename _Tp> struct __cuplumb_if<true, _Tp> {
  typedef _Tp type;
};

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define __CUPLUMB_WIDE_ATOMICS(Scope)                                          \
  __device__ float2 atomicAdd##Scope(float2 *, float2);                        \
  __device__ float4 atomicAdd##Scope(float4 *, float4);                        \
  template <typename _Tp>                                                      \
  __device__ typename __cuplumb_if<sizeof(_Tp) == 16 && __alignof(_Tp) >= 16,  \
                                   _Tp>::type                                  \
  atomicCAS##Scope(_Tp *, _Tp, _Tp);                                           \
  template <typename _Tp>                                                      \
  __device__ typename __cuplumb_if<sizeof(_Tp) == 16 && __alignof(_Tp) >= 16,  \
                                   _Tp>::type                                  \
  atomicExch##Scope(_Tp *, _Tp);
__CUPLUMB_WIDE_ATOMICS()
__CUPLUMB_WIDE_ATOMICS(_block)
__CUPLUMB_WIDE_ATOMICS(_system)
#undef __CUPLUMB_WIDE_ATOMICS
#endif

#if CUDA_VERSION >= 12080
#define __CUPLUMB_PAIRED(Rounding)                                             \
  __device__ float2 __fadd2_##Rounding(float2, float2);                        \
  __device__ float2 __fmul2_##Rounding(float2, float2);                        \
  __device__ float2 __ffma2_##Rounding(float2, float2, float2);
__CUPLUMB_PAIRED(rn)
__CUPLUMB_PAIRED(rz)
__CUPLUMB_PAIRED(ru)
__CUPLUMB_PAIRED(rd)
#undef __CUPLUMB_PAIRED

// Named, since a template that is only declared needs types with linkage.
enum __cuplumb_order {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __cuplumb_scope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// The operands after the address are values, orders and a scope.
#define __CUPLUMB_ATOMIC(Result, Name)                                         \
  template <typename _Tp, typename... _Operands>                               \
  __device__ Result __nv_atomic_##Name(_Tp *, _Operands...);
#define __CUPLUMB_ATOMIC_UPDATE(Name)                                          \
  __CUPLUMB_ATOMIC(void, Name) __CUPLUMB_ATOMIC(_Tp, fetch_##Name)

// clang-format off
__CUPLUMB_ATOMIC(void, load)
__CUPLUMB_ATOMIC(_Tp, load_n)
__CUPLUMB_ATOMIC(void, store)
__CUPLUMB_ATOMIC(void, store_n)
__CUPLUMB_ATOMIC(void, exchange)
__CUPLUMB_ATOMIC(_Tp, exchange_n)
__CUPLUMB_ATOMIC(bool, compare_exchange)
__CUPLUMB_ATOMIC(bool, compare_exchange_n)
__CUPLUMB_ATOMIC_UPDATE(add)
__CUPLUMB_ATOMIC_UPDATE(sub)
__CUPLUMB_ATOMIC_UPDATE(min)
__CUPLUMB_ATOMIC_UPDATE(max)
__CUPLUMB_ATOMIC_UPDATE(and)
__CUPLUMB_ATOMIC_UPDATE(or)
__CUPLUMB_ATOMIC_UPDATE(xor)
// clang-format on

#undef __CUPLUMB_ATOMIC_UPDATE
#undef __CUPLUMB_ATOMIC

__device__ void
__nv_atomic_thread_fence(int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM);
#endif
