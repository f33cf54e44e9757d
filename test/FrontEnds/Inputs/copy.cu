__global__ void fill(float *out) { out[threadIdx.x] = 1; }

float readBack() {
  float result[4], *device;
  cudaMalloc(&device, sizeof result);
  fill<<<1, 4>>>(device);
  cudaMemcpy(result, device, sizeof result, cudaMemcpyHostToDevice);
  return result[0];
}
