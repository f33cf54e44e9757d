// Here d_ means a derivative kept on the host and h_ means a height kept on the device, and every kind matches the real allocations.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void require(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

__global__ void slope(const float *height, float *rise) { rise[threadIdx.x] = height[threadIdx.x + 1] - height[threadIdx.x]; }

int main() {
  const int count = 20;
  std::vector<float> device_readings(count + 1);
  for (int i = 0; i <= count; ++i)
    device_readings[i] = 3.0f * i;
  float *d_terrain = new float[count];
  float *h_terrain = nullptr, *host_rock_rise = nullptr;
  require(cudaMalloc(&h_terrain, (count + 1) * sizeof(float)));
  require(cudaMalloc(&host_rock_rise, count * sizeof(float)));
  require(cudaMemcpy(h_terrain, device_readings.data(), (count + 1) * sizeof(float), cudaMemcpyHostToDevice));
  slope<<<1, count>>>(h_terrain, host_rock_rise);
  require(cudaGetLastError());
  require(cudaMemcpy(d_terrain, host_rock_rise, count * sizeof(float), cudaMemcpyDeviceToHost));
  const bool ok = d_terrain[0] == 3.0f && d_terrain[count - 1] == 3.0f;
  delete[] d_terrain;
  require(cudaFree(h_terrain));
  require(cudaFree(host_rock_rise));
  return ok ? 0 : 1;
}
