// Each sample of a packed batch is read as double2, which is misaligned for every second sample when the length is odd.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

__global__ void energy_per_sample(const double *__restrict__ batch, size_t length, double *energy) {
  const size_t start = blockIdx.x * length; // BUG
  double sum = 0.0;
  for (size_t pair = threadIdx.x; 2 * pair + 1 < length; pair += blockDim.x) {
    const double2 v = __ldg(reinterpret_cast<const double2 *>(batch + start) + pair); // BUG
    sum += v.x * v.x + v.y * v.y;
  }
  if (threadIdx.x == 0 && length % 2)
    sum += batch[start + length - 1] * batch[start + length - 1];
  atomicAdd(energy + blockIdx.x, sum);
}

extern "C" void launch_energy(const double *batch, size_t samples, size_t length, double *energy) {
  energy_per_sample<<<samples, 32>>>(batch, length, energy); // BUG
}

int main() {
  const size_t samples = 4, length = 7;
  double *batch = nullptr;
  CHECK(cudaMalloc(&batch, samples * length * sizeof(double)));
  CHECK(cudaMemset(batch, 0, samples * length * sizeof(double)));
  double *energy = nullptr;
  CHECK(cudaMalloc(&energy, samples * sizeof(double)));
  CHECK(cudaMemset(energy, 0, samples * sizeof(double)));
  launch_energy(batch, samples, length, energy); // BUG
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
