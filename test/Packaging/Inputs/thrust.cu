#include <cuda_runtime.h>
#include <thrust/device_vector.h>

float first(thrust::device_vector<float> &values) {
  float value;
  cudaMemcpy(&value, thrust::raw_pointer_cast(values.data()), sizeof value, cudaMemcpyHostToDevice);
  return value;
}
