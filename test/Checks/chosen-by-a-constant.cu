// RUN: not cuplumb check %s -- -std=c++17 | FileCheck %s --implicit-check-not=warning:
// RUN: not cuplumb check --full-parse %s -- -std=c++17 | FileCheck %s --implicit-check-not=warning:

using Loader = int (*)(const char *);

template <int Offset>
__device__ int loadAt(const char *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 2 bytes past a multiple of 4
  return *(const int *)(p + Offset);
}

// It is instantiated, but no compiler emits it.
template <int Offset>
__device__ int passedOver(const char *p) { return *(const int *)(p + Offset); }

template <int Offset>
constexpr __device__ Loader choose() {
  switch (Offset) {
  case 2:
    return loadAt<Offset>;
  default:
    return passedOver<Offset>;
  }
}

__global__ void read(int *out) {
  __shared__ int tile[8];
  constexpr Loader load = choose<2>();
  *out = load((const char *)tile);
}

template <int Offset>
__device__ int inTable(const char *) {
  __shared__ int tile[8];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 3 bytes past a multiple of 4
  return *(const int *)((const char *)tile + Offset);
}

template <int Offset>
constexpr __device__ Loader pick() { return Offset == 3 ? inTable<Offset> : passedOver<Offset>; }

// Only a variable leads to it.
__device__ Loader table[] = {pick<3>()};

struct Layout {
  int starts[3];
};
constexpr __host__ __device__ Layout pack(int bytes) {
  Layout made{};
  for (int i = 1; i < 3; ++i)
    made.starts[i] = made.starts[i - 1] + bytes * i;
  return made;
}

__global__ void computedTable(int *out) {
  constexpr Layout Round = pack(4), Odd = pack(2);
  out[0] = *(int *)((char *)out + Round.starts[2]);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 2 bytes past a multiple of 4
  out[1] = *(int *)((char *)out + Odd.starts[2]);
}
