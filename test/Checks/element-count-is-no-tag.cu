// A count beside an element's pointer is taken for a tag that may say where the
// pointer lives, so the copy behind it is not judged.
// XFAIL: *
// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s

struct Part {
  int count;
  int *data;
};

void upload(Part *parts, int partCount, int *host) {
  for (int i = 0; i < partCount; ++i) {
    cudaMalloc(&parts[i].data, 64);
    if (parts[i].count > 0)
      cudaMemcpy(parts[i].data, host, 64, cudaMemcpyDeviceToHost);
    // CHECK: :[[@LINE-1]]:7: warning: {{.*}} [cuplumb-memcpy-direction]
  }
}
