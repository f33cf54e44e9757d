// Code that nvcc accepts parses without an error, on each side.
// RUN: cuplumb check --no-cache %s -- -arch=sm_90a -rdc=true --extended-lambda -std=c++17 2>&1 | FileCheck %s
// RUN: nvcc -arch=sm_90a -rdc=true --extended-lambda -w -fdevice-syntax-only -ptx %s -o %t.ptx
// CHECK: no findings in 1 file (

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <omp.h>

static_assert(__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10 == CUDART_VERSION);
#if !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(__CUDACC_RDC__)
#error "nvcc's macros are missing"
#endif
#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ != 900 || !defined(__CUDA_ARCH_FEAT_SM90_ALL))
#error "wrong architecture"
#endif

__managed__ int counter;
__device__ __managed__ float table[4];

int preludeAndHostMath(float x, size_t n) {
  assert(n > 0);
  printf("%ld\n", (long)clock());
  return isfinite(x) + min(1, 2) + max(n, sizeof(int)) + (int)min(x, 2.0) + (int)rsqrtf(x) + omp_get_max_threads();
}

__global__ void cacheHints(float *f, int4 *v, unsigned char *b) {
  __stcs(f, __ldlu(f + 1));
  __stcg(v, __ldca(v + 1));
  __stwb(b, __ldcs(b + 1));
}

struct alignas(16) Pair {
  long long first, second;
};

__global__ void wideAtomics(float4 *sum, Pair *pair) {
  atomicAdd(sum, make_float4(1, 2, 3, 4));
  atomicCAS(pair, Pair{0, 0}, Pair{1, 1});
#if CUDART_VERSION >= 12080
  sum->x = __nv_atomic_load_n(&counter, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_add(&counter, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
#endif
}

__global__ void textures(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  surf2Dwrite(tex2D<float4>(texture, 0.5f, 0.5f), surface, 0, 0);
}

__global__ void singlePercent(unsigned long long *out) {
  asm volatile("mov.u64 %0, %globaltimer;" : "=l"(*out));
}

void narrowing(int n) {
  dim3 grid{n, n};
  cacheHints<<<grid, 1>>>(table, nullptr, nullptr);
}

int hostOnly();

#pragma nv_exec_check_disable
template <typename F>
__host__ __device__ int callOnEitherSide(F f) { return f(); }

struct HostFunctor {
  int operator()() { return hostOnly(); }
};

inline __host__ __device__ int warnedAbout() { return hostOnly(); }

int wrongSideCalls() { return callOnEitherSide(HostFunctor()) + warnedAbout(); }

template <int N>
__global__ void sharedObjectsWithConstructors(int *out) {
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barriers[N];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, N> state;
  __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  init(&barriers[0], N);
  *out = count.load();
}
template __global__ void sharedObjectsWithConstructors<2>(int *);

__global__ void child() {}
__global__ void launchesFromTheDevice() { child<<<1, 1>>>(); }

// nvcc reads the body of a template only if it is used.
template <typename T>
__device__ int missingTemplateKeyword(T tile) { return tile.get<1>(); }

__global__ void __launch_bounds__(128) attributes(const __grid_constant__ Pair pair) {}

void extendedLambda() {
  auto twice = [] __device__(int x) { return 2 * x; };
  (void)__nv_is_extended_device_lambda_closure_type(decltype(twice));
}
