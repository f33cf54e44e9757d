// Uninitialized shared storage is a byte array inside a wrapper that carries the alignment of the type it stands in for.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

template <typename T>
struct RawStorage {
  alignas(T) unsigned char bytes[sizeof(T)];
  __device__ T &get() { return reinterpret_cast<T &>(*this); }
};

template <typename V>
struct Exchange {
  struct State {
    char busy;
    V slot[32];
  };
  struct Storage : RawStorage<State> {};
  State &state;
  __device__ explicit Exchange(Storage &s) : state(s.get()) {}
  __device__ V swap_pairs(V mine) {
    state.slot[threadIdx.x] = mine;
    __syncthreads();
    V other = state.slot[threadIdx.x ^ 1];
    __syncthreads();
    return other;
  }
};

__global__ void swap_both(double2 *wide, short *narrow) {
  __shared__ union {
    Exchange<short>::Storage for_narrow;
    Exchange<double2>::Storage for_wide;
  } temp;
  narrow[threadIdx.x] = Exchange<short>(temp.for_narrow).swap_pairs(narrow[threadIdx.x]);
  wide[threadIdx.x] = Exchange<double2>(temp.for_wide).swap_pairs(wide[threadIdx.x]);
}

int main() {
  double2 *wide = nullptr;
  CHECK(cudaMalloc(&wide, 32 * sizeof(double2)));
  CHECK(cudaMemset(wide, 0, 32 * sizeof(double2)));
  short *narrow = nullptr;
  CHECK(cudaMalloc(&narrow, 32 * sizeof(short)));
  CHECK(cudaMemset(narrow, 0, 32 * sizeof(short)));
  swap_both<<<1, 32>>>(wide, narrow);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
