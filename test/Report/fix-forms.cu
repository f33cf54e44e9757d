// Each fix compiles under nvcc and Clang, and removes its finding. The checks
// hold the lines that change; all others stay.
//
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s forms.cu
// RUN: not cuplumb check --fix forms.cu -- -std=c++17 -G
// RUN: grep -vxFf %s forms.cu | FileCheck %s --implicit-check-not=';'
// RUN: nvcc -std=c++17 -c forms.cu
// RUN: nvcc -std=c++17 -c forms.cu -DOTHER_BUILD
//
// What is left is marked, and has a fix only if that is for the user to judge.
// RUN: not cuplumb check --format=sarif forms.cu -- -std=c++17 -G \
// RUN:   | python %S/Inputs/read_sarif.py > after
// RUN: grep -x 'successful True' after
// RUN: grep -nE '// (No fix|Suggested)\.$' forms.cu | cut -d: -f1 > expected
// RUN: sed -n 's/^result.*://p' after | diff expected -
// RUN: grep '^fix' after | count 2

#define UNUSED [[maybe_unused]]
#define SHARED __shared__
#define AFTER_A_COUNT \
  int Count = 1;      \
  int
#ifdef OTHER_BUILD
#define STORAGE static
#else
#define STORAGE
#endif

struct Key {
  int Low, High;
};

template <class T, int N>
__device__ T make() { return {N}; }

// CHECK: alignas(16) __constant__ int Table[4];
/* A comment
   of two lines. */
__constant__ int Table[4];
// CHECK: extern "C" alignas(16) __device__ int Exported[4] = {1};
extern "C" __device__ int Exported[4] = {1};

__global__ void attributes(int4 *Out) {
  // CHECK: {{\[\[}}maybe_unused]] alignas(16) int A[4] = {1};
  [[maybe_unused]] int A[4] = {1};
  Out[0] = *(int4 *)A;
  // CHECK: {{\[\[}}maybe_unused]] alignas(16) __shared__ int B[4];
  [[maybe_unused]] __shared__ int B[4];
  Out[1] = *(int4 *)B;
  // CHECK: alignas(16) __attribute__((unused)) int C[4] = {1};
  __attribute__((unused)) int C[4] = {1};
  Out[2] = *(int4 *)C;
  // CHECK: alignas(16) UNUSED int D[4] = {1};
  UNUSED int D[4] = {1};
  Out[3] = *(int4 *)D;
  // CHECK: alignas(16) SHARED __align__(8) int E[4];
  SHARED __align__(8) int E[4];
  Out[4] = *(int4 *)E;
  Out[5] = *(int4 *)Table;
  Out[6] = *(int4 *)Exported;
}

__global__ void severalNames(int *Out) {
  // CHECK: alignas(4) short A[2] = {1}, Count = 2 * *Out;
  short A[2] = {1}, Count = 2 * *Out;
  Out[0] = *(int *)A + Count;
  short B[2] = {1}, *First = B;
  Out[1] = *(int *)First; // No fix.
  // CHECK: alignas(8) auto Made = make<Key, 4>();
  auto Made = make<Key, 4>();
  Out[2] = *(long *)&Made;
}

__global__ void macros(int4 *Out) {
  AFTER_A_COUNT A[4] = {Count};
  Out[0] = *(int4 *)A; // No fix.
  STORAGE int B[4] = {1};
  Out[1] = *(int4 *)B; // Suggested.
#ifdef OTHER_BUILD
  static
#endif
      int C[4] = {1};
  Out[2] = *(int4 *)C; // Suggested.
}

__global__ void afterAPragma(int4 *Out) {
#pragma nv_diag_suppress 177
  __shared__ int A[4];
  Out[0] = *(int4 *)A; // No fix.
  _Pragma("nv_diag_default 177") __shared__ int B[4];
  Out[1] = *(int4 *)B; // No fix.
}

// CHECK: alignas(16) alignas(T) __device__ T Lanes[4];
template <class T>
__device__ T Lanes[4];
template <>
__device__ unsigned Lanes<unsigned>[4] = {1};

__global__ void templates(int4 *Out) {
  Out[0] = *(int4 *)Lanes<int>;
  Out[1] = *(int4 *)Lanes<unsigned>; // No fix.
}

struct __align__(8) Stated {
  int Parts[4];
};
__global__ void byValue(int4 *Out, Stated Given) {
  *Out = *(int4 *)&Given; // No fix.
}

alignas(4) int Twice[2];
alignas(4) extern int Twice[2];
int Beside[2], function();

long onTheHost(bool Which) {
  if (Which)
    return *(long *)Twice; // No fix.
  return *(long *)Beside;  // No fix.
}

#define CHECKED(Call) (void)(Call)
#define UPLOAD(To, From) \
  cudaMemcpy(To, From, sizeof(To), cudaMemcpyHostToDevice)

void copies(int4 *&First, int4 *&Second) {
  int A[4] = {1, 2, 3, 4}, B[4] = {5, 6, 7, 8};
  int4 *One, *Two;
  cudaMalloc(&One, sizeof(A));
  cudaMalloc(&Two, sizeof(B));
  // CHECK: CHECKED(cudaMemcpy(One, A, sizeof(A), cudaMemcpyHostToDevice));
  CHECKED(cudaMemcpy(A, One, sizeof(A), cudaMemcpyHostToDevice));
  UPLOAD(B, Two); // No fix.
  First = One, Second = Two;
}
