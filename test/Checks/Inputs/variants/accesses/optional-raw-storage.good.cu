// Fixed: an optional keeps its value in unaligned bytes behind a flag.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
template <class T>
class Maybe {
  bool full = false;
  alignas(T) unsigned char bytes[sizeof(T)];

public:
  __device__ void set(const T &v) {
    new (bytes) T(v);
    full = true;
  }
  __device__ T &get() { return *reinterpret_cast<T *>(bytes); }
  __device__ explicit operator bool() const { return full; }
};
__global__ void first_positive(const double *x, int n, double *out) {
  Maybe<double> m;
  for (int i = 0; i < n && !m; ++i)
    if (x[i] > 0)
      m.set(x[i]);
  if (m)
    *out = m.get();
}
