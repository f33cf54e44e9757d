// a decoder reads a fixed 32-bit field after a varint.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Reader {
  const unsigned char *cur;
  __device__ unsigned varint() {
    unsigned v = 0, s = 0, b;
    do {
      b = *cur++;
      v |= (b & 127) << s;
      s += 7;
    } while (b & 128);
    return v;
  }
  template <class T>
  __device__ T fixed() {
    T v = *reinterpret_cast<const T *>(cur); // BUG
    cur += sizeof(T);
    return v;
  }
};
__global__ void k(const uint4 *page, float *o) {
  Reader r{(const unsigned char *)page};
  unsigned i = r.varint();
  o[i] = r.fixed<float>();
} // BUG
