// Slips that nvcc lets pass, or only warns of, do not end the analysis.
// RUN: nvcc -std=c++17 -w -c %s -o %t.o
// RUN: not cuplumb check %s -- -std=c++17 2>&1 | FileCheck %s --implicit-check-not=warning:
// clang-format off

#ifndef __CUDA_ARCH__
extern const dim3 blockDim;
extern const uint3 threadIdx;
#endif

#ifdef __CUDA_ARCH__
#define BITS(word) __popc(word)
#else
#define BITS(word) __builtin_popcount(word)
#endif
int countsOnTheHost(unsigned word) { return BITS(word); }

#define UNROLL #pragma unroll 2

__global__ void pragmaInAMacro(int *out) {
  UNROLL
  for (int i = 0; i < 4; ++i)
    out[i] = threadIdx.x * blockDim.x;
}

__global__ void misplacedHints(int *out) {
  alignas(4) __shared__ char bytes[64];
#pragma unroll
  int first = 0;
#pragma unroll
#pragma unroll -1
  for (int i = first; i < 8; ++i)
    out[i] = *reinterpret_cast<int *>(bytes + i);
  // CHECK: :[[@LINE-1]]:15: warning: {{.*}} [cuplumb-misaligned-access]
}

template <class T> __forceinline__ [[nodiscard]] __device__ unsigned column(T index) { return index.x; }

__global__ void copiesItsIndex(int *out) {
  auto index = threadIdx;
  out[index.y] = column(blockIdx);
}

template <class T> struct Boxed { T value; __device__ Boxed(...) {} };
__device__ Boxed(const char *) -> Boxed<char>;
__global__ void deduces() { Boxed boxed("");  static_assert(sizeof(boxed) == 1); }

class Rows {
  template <class T> struct Reader;
public:
  template <class T> struct Reader {};
};

template <class T> struct Hash { __device__ constexpr int operator()(T) const { return 0; } };
template <> __device__ inline int Hash<bool>::operator()(bool) const { return threadIdx.x; }

template <class T> int variableLength(int count) {
  alignas(4) char bytes[8] = {};
  T all[count] = {*reinterpret_cast<T *>(bytes + 1), 2};
  // CHECK: :[[@LINE-1]]:20: warning: {{.*}} [cuplumb-misaligned-access]
  return all[0];
}
int variableLengths(int count) {
  int all[count] = {0}, none[count]{};
  return variableLength<int>(count) + *reinterpret_cast<int *>(reinterpret_cast<char *>(all) + 2);
  // CHECK: :[[@LINE-1]]:40: warning: {{.*}} [cuplumb-misaligned-access]
}

template <class...> struct Many { static constexpr int offset = 0; };
template <class> struct Single { static constexpr int offset = 2; };
template <class... Ts> Many<Ts...> wrap();
template <class T> Single<T> wrap();
template <class T> Single<T> wrap() { return {}; }
template <class T> Single<T> wrapFirst();
template <class... Ts> Many<Ts...> wrapFirst();
template <class Wrapped> struct Reads {
  Reads() {
    alignas(4) char bytes[8];
    *reinterpret_cast<int *>(bytes + Wrapped::offset) = 0;
    // CHECK: :[[@LINE-1]]:6: warning: {{.*}} [cuplumb-misaligned-access]
  }
};
void prefersFixedArity() {
  Reads<decltype(wrap<int>())>();
  Reads<decltype(wrapFirst<int>())>();
  Reads<decltype(wrap<int, int>())>();
}

// These have to hold in the second parse, which the forms below call for.
struct View { virtual int size() const { return 0; } };
struct Slice : View { int size() const override; __device__ int first() const; };
__device__ inline int Slice::first() const { return 0; }

template <class Base> struct Derived : Base { static __device__ int make(); };
template <class Base> __device__ int Derived<Base>::make() { return 0; }

struct Rounding { static constexpr char nearest[] = ".rn"; };

__global__ void looseAssembly(float *sum) {
  alignas(4) __shared__ char bytes[64];
  asm("add%1.f32 %0, %0, %0;" : "+f"(*sum) : "C"(Rounding::nearest));
  asm("st.f32 [%0], %1;" : : "l"(bytes + 2) "f"(*sum));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuplumb-misaligned-access]
}

#define EITHER(test, a, b) ((test) ? (a) : (b))

__global__ void choosesItsIndex(bool wide) {
  alignas(4) __shared__ char bytes[4096];
  *reinterpret_cast<int *>(bytes + EITHER(wide, blockDim, gridDim).x * 4) = 0;
  *reinterpret_cast<int *>(bytes + (wide ? threadIdx : blockIdx).x * 2) = 0;
  // CHECK: :[[@LINE-1]]:4: warning: {{.*}} [cuplumb-misaligned-access]
}
int ownVariable(int blockDim, int count) { return count > blockDim ? blockDim : count; }

int hostOnly();
template <class T> __device__ int neverInstantiated(T) { return hostOnly(); }

struct Cell {
  Cell() {}
  short halves[2];
};

__global__ void hostConstructorIsNotRun(int *out) {
  __shared__ Cell cell;
  *out = *reinterpret_cast<int *>(cell.halves);
  // CHECK: :[[@LINE-1]]:11: warning: {{.*}} [cuplumb-underaligned-object]
}

template <typename T>
__global__ void restrictOnTheElement(const void *in, T *out) {
  __restrict__ T const *typed = static_cast<const T *>(in);
  typeof(*out) first = *out;
  first = *typed;
}
template __global__ void restrictOnTheElement(const void *, float *);

#pragma clang diagnostic error "-Wunused-variable"
void hasAnUnusedVariable() { int unused; }

// CHECK: 7 findings{{.*}} in 1 file{{(, 1 from the cache)?}} (

template <class T>
__device__ void clearLater(T *to, int count) { to[count] = 0; }
template <class T>
__device__ void clearLater(T *to, int count = 0);
__global__ void defaultInARedeclaration(int *to) { clearLater(to, 1); }
