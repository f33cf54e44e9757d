// A later copy makes the host array a caller's matter. The summary must then keep
// the kernel's write to the first copy's source too.
// RUN: cuplumb check --inline-limit=0 %s --

static __global__ void sum(double *totals) { totals[blockIdx.x] = 1; }

static double step(double *out) {
  double *totals, onHost[9];
  cudaMalloc(&totals, sizeof onHost);
  sum<<<9, 1>>>(totals);
  cudaMemcpy(onHost, totals, sizeof onHost, cudaMemcpyDeviceToHost);
  cudaFree(totals);
  double first = onHost[0];
  cudaMemcpy(out, onHost, sizeof onHost, cudaMemcpyHostToDevice);
  return first;
}

double run(double *out) { return step(out); }
