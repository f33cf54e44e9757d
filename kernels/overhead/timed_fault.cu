// Prints the time of day, and then faults in as many blocks as it is told.

#include "../harness.cuh"
#include <chrono>

__global__ void copy(float4 *To, const float4 *From) {
  unsigned Index = blockIdx.x * blockDim.x + threadIdx.x;
  To[Index] = From[Index];
}

int main(int Argc, char **Argv) {
  constexpr unsigned Threads = 256;
  unsigned Blocks = Argc == 2 ? std::strtol(Argv[1], nullptr, 10) : 1;
  DeviceArray<float4> To(Blocks * Threads), From(Blocks * Threads + 1);
  check(cudaDeviceSynchronize());
  std::chrono::duration<double> Now =
      std::chrono::system_clock::now().time_since_epoch();
  std::printf("time %.3f\n", Now.count());
  std::fflush(stdout);
  // NOLINTNEXTLINE(cuplumb-misaligned-access)
  auto *Shifted = reinterpret_cast<float4 *>(&From.data()->y);
  copy<<<Blocks, Threads>>>(To.data(), Shifted);
  check(cudaDeviceSynchronize());
}
