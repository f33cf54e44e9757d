// Both modules read .cuplumb.yaml.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s app.cu
// RUN: echo 'allocators: [{function: pool_get, space: device}]' > .cuplumb.yaml
// DEFINE: %{compile} = %{clang-cuda} -fsyntax-only --cuda-host-only %{plugin} app.cu 2>&1
// DEFINE: %{lint} = %{tidy} %{default-checks} app.cu -- %{cuda-flags} 2>&1
// RUN: %{compile} | FileCheck %s
// RUN: %{lint} | FileCheck %s

// RUN: echo 'excludes: [app.cu]' >> .cuplumb.yaml
// RUN: %{compile} | count 0

// RUN: echo 'exclude: [app.cu]' > .cuplumb.yaml
// RUN: not %{compile} | FileCheck %s --check-prefix=TYPO
// RUN: not %{lint} | FileCheck %s --check-prefix=TYPO
// TYPO: error: {{.*}}.cuplumb.yaml:1:1: unknown key 'exclude'

void *pool_get(size_t bytes);

void upload(const float *values, size_t bytes) {
  cudaMemcpy(pool_get(bytes), values, bytes, cudaMemcpyDeviceToHost);
  // CHECK: app.cu:[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [cuplumb-memcpy-direction]
}
