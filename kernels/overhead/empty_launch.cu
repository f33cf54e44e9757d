// Times the launch of a kernel that does nothing, on the host.

#include "../harness.cuh"
#include <chrono>

__global__ void nothing(const float *Data, int Count) {}

int main(int Argc, char **Argv) {
  long Launches = Argc == 3 ? 1000 * std::strtol(Argv[2], nullptr, 10) : 1000;
  DeviceArray<float> Data(1);
  cudaStream_t Stream = nullptr;
  check(cudaStreamCreate(&Stream));
  nothing<<<1, 1, 0, Stream>>>(Data.data(), 0);
  check(cudaDeviceSynchronize());

  auto Start = std::chrono::steady_clock::now();
  for (long Launch = 0; Launch < Launches; ++Launch)
    nothing<<<1, 1, 0, Stream>>>(Data.data(), 1);
  check(cudaDeviceSynchronize());
  std::chrono::duration<double, std::milli> Time =
      std::chrono::steady_clock::now() - Start;
  std::printf("milliseconds %.7f\n", Time.count() / Launches);
}
