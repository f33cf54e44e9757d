// A function that was cut short is named, and its file is not called clean.
// RUN: not cuplumb check --budget=10 %s -- 2>&1 | FileCheck %s
// RUN: cuplumb check %s --

// CHECK: analysed in part: the budget ran out in 'longSum'
__global__ void longSum(int *p) {
  for (int i = 0; i < 8; ++i)
    p[i] = p[i + 1] * p[i + 2] + p[i + 3] * p[i + 4] + p[i + 5] * p[i + 6];
  *(int2 *)p = int2{};
}
