// Each sample's address is tested, and samples that are not 16-byte aligned are read one double at a time.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

__global__ void energy_per_sample(const double *__restrict__ batch, size_t length, double *energy) {
  const size_t start = blockIdx.x * length;
  const double *sample = batch + start;
  const bool wide = (reinterpret_cast<uintptr_t>(sample) & (alignof(double2) - 1)) == 0;
  double sum = 0.0;
  for (size_t pair = threadIdx.x; 2 * pair + 1 < length; pair += blockDim.x) {
    double2 v;
    if (wide)
      v = __ldg(reinterpret_cast<const double2 *>(sample) + pair);
    else
      v = make_double2(__ldg(sample + 2 * pair), __ldg(sample + 2 * pair + 1));
    sum += v.x * v.x + v.y * v.y;
  }
  if (threadIdx.x == 0 && length % 2)
    sum += batch[start + length - 1] * batch[start + length - 1];
  atomicAdd(energy + blockIdx.x, sum);
}

extern "C" void launch_energy(const double *batch, size_t samples, size_t length, double *energy) {
  energy_per_sample<<<samples, 32>>>(batch, length, energy);
}

int main() {
  const size_t samples = 4, length = 7;
  double *batch = nullptr;
  CHECK(cudaMalloc(&batch, samples * length * sizeof(double)));
  CHECK(cudaMemset(batch, 0, samples * length * sizeof(double)));
  double *energy = nullptr;
  CHECK(cudaMalloc(&energy, samples * sizeof(double)));
  CHECK(cudaMemset(energy, 0, samples * sizeof(double)));
  launch_energy(batch, samples, length, energy);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
