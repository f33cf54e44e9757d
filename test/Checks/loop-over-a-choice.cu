// A pointer that a loop moves still points into what it was chosen from.
// RUN: not cuplumb check --obligations %s -- | FileCheck %s --implicit-check-not=warning:

void fillsDeviceMemory(bool second, int n) {
  float *a, *b;
  cudaMalloc(&a, 4 * n);
  cudaMalloc(&b, 4 * n);
  float *p = second ? b : a;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuplumb-memory-space]
  for (int i = 0; i < n; ++i)
    *p++ = 1;
}

__global__ void overwritesAnOffset(int *out, bool second, int n) {
  int a[2] = {}, b[2] = {};
  int *p = second ? b : a;
  for (int i = 0; i < n; ++i)
    *p++ = 1;
  // CHECK: :[[@LINE+1]]:{{.*}}: unknown: alignment to 4
  *out = *(int *)((char *)out + a[0]);
}
