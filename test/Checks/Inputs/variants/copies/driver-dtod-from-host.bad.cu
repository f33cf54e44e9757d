// the driver's device to device copy is given a malloc buffer.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
CUdeviceptr iota(int n) {
  int *h = (int *)malloc(n * sizeof(int));
  for (int i = 0; i < n; ++i)
    h[i] = i;
  CUdeviceptr d;
  cuMemAlloc(&d, n * sizeof(int));
  cuMemcpyDtoD(d, (CUdeviceptr)h, n * sizeof(int)); // BUG
  free(h);
  return d;
}
