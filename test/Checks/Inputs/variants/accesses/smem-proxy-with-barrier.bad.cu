// a shared memory proxy hands out floats, and an mbarrier follows a run-time count of them.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
struct Dyn {
  __device__ operator T *() {
    extern __shared__ int raw_[];
    return (T *)raw_;
  }
};
__global__ void k(int n) {
  float *data = Dyn<float>();
  uint64_t *bar = reinterpret_cast<uint64_t *>(data + n); // BUG
  unsigned a = __cvta_generic_to_shared(bar);
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(a), "r"(blockDim.x)); // BUG
  data[threadIdx.x % n] = 0;
}
