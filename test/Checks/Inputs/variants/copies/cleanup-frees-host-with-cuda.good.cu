// Fixed: the clean-up gives a calloc buffer to cudaFree.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
int work(float *, float *);
int run(int n) {
  int rc = -1;
  float *a = NULL, *b = (float *)calloc(n, sizeof(float));
  if (!b)
    goto done;
  if (cudaMalloc((void **)&a, n * sizeof(float)))
    goto done;
  rc = work(a, b);
done:
  cudaFree(a);
  free(b);
  return rc;
}
