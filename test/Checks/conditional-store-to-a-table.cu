// A summary keeps a pointer that is stored at an unknown index, but not the
// condition of that store. So the caller takes the entry for rounded.
// XFAIL: *
// RUN: cuplumb check --obligations --inline-limit=0 %s -- | FileCheck %s
// CHECK-NOT: proved: alignment to 16

#include <cstdint>

void clearFirst(double *values, char *other) {
  char *table[2] = {(char *)values, other};
  unsigned index = 2;
  [&] {
    if ((((uintptr_t)table[0] | index) & 15) == 0)
      table[index & 1] += -(uintptr_t)table[0] & 15;
  }();
  *(int4 *)table[0] = {};
}
