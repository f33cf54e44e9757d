// The file that fills the members is in view, but other files could too.
// XFAIL: *
// RUN: not cuplumb check %s -- -I%S/Inputs

#include "grid.h"

void Grid::allocate() {
  host = new double[cells];
  cudaMalloc(&device, cells * sizeof(double));
}

void Grid::upload() {
  cudaMemcpy(host, device, cells * sizeof(double), cudaMemcpyHostToDevice);
}
