// A summarised function rounds an entry only under a condition.
// RUN: not cuplumb check --obligations --inline-limit=0 %s -- | FileCheck %s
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
