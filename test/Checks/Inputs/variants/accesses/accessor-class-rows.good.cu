// Fixed: a matrix accessor offers packed loads, and the kernel keeps a remainder.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
template <class T>
struct Mat {
  T *p;
  int cols;
  template <class V>
  __device__ V packed(int r, int c) const { return *reinterpret_cast<const V *>(p + r * cols + c); }
  __device__ T at(int r, int c) const { return p[r * cols + c]; }
};
__global__ void k(Mat<int> m, int *o) {
  const int rem = (m.cols & 3) ? m.cols : 0;
  int s = 0, r = threadIdx.x;
  for (int c = 0; c < m.cols - rem; c += 4) {
    int4 v = m.packed<int4>(r, c);
    s += v.x + v.y + v.z + v.w;
  }
  for (int c = m.cols - rem; c < m.cols; ++c)
    s += m.at(r, c);
  o[r] = s;
}
