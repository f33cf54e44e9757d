// Terms have no widths, so a product never wraps.
// XFAIL: *
// RUN: not cuplumb check %s --

void upload(const float *host, unsigned rows, unsigned columns) {
  float *device;
  cudaMalloc(&device, rows * columns * sizeof(float));
  cudaMemcpy(device, host, size_t(rows) * columns * sizeof(float), cudaMemcpyHostToDevice);
}
