// Two entries of a table need not hold the same one of the pointers stored in it.
// RUN: cuplumb check --checks=-cuplumb-byte-cast --obligations %s -- | FileCheck %s

#include <cstdint>

void peelsByAnotherEntry(char *any, unsigned i) {
  alignas(16) static char round[64];
  char *table[2] = {any, round};
  table[i & 1] = round + 16;
  table[0] += -(uintptr_t)table[1] & 15;
  // CHECK: :[[@LINE+1]]:{{.*}}: unknown: alignment to 8
  *(uint64_t *)table[0] = 0;
}
