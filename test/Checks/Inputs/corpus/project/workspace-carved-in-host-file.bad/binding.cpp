// An untyped section is placed behind `rows` 4-byte counters; the kernel in reduce.cu stores float4 into it.
#include "reduce.h"
#include <cuda_runtime.h>

void reduceRows(int batches, int heads) {
  int rows = batches * heads;
  size_t counterBytes = rows * sizeof(int);
  void *workspace;
  cudaMalloc(&workspace, counterBytes + rows * 32 * 16);
  ReduceArgs args;
  args.rows = rows;
  args.counters = static_cast<int *>(workspace);
  args.partials = static_cast<char *>(workspace) + counterBytes; // BUG
  launchReduce(args);                                            // BUG
  cudaFree(workspace);
}
