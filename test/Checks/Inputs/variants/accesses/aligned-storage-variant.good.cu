// Correct: std::aligned_storage and a union with max_align_t hold other types.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
struct Small {
  union {
    std::max_align_t a;
    char b[32];
  } u;
  template <class T>
  T &as() { return *reinterpret_cast<T *>(u.b); }
};
double f(double x) {
  std::aligned_storage_t<sizeof(double2), alignof(double2)> s;
  new (&s) double2{x, x};
  Small m;
  m.as<long double>() = x;
  return std::launder(reinterpret_cast<double2 *>(&s))->y + (double)m.as<long double>();
}
