// CUB's sum of an array.

#include "../harness.cuh"
#include <cub/device/device_reduce.cuh>
#include <numeric>

// NOLINTNEXTLINE(bugprone-exception-escape): CUB throws only on CUDA errors.
int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Count = 1 << 25;
  std::vector<unsigned> Values = randomValues(Count, 1u << 31, 1);
  DeviceArray<unsigned> In(Values), Out(1);
  size_t ScratchBytes = 0;
  auto Call = [&](void *Scratch) {
    check(cub::DeviceReduce::Sum(Scratch, ScratchBytes, In.data(), Out.data(),
                                 Count));
  };
  Call(nullptr);
  DeviceArray<char> Scratch(ScratchBytes);

  Test.run([&] { Call(Scratch.data()); });

  std::vector<unsigned> Result = Out.download();
  return Test.finish(
      Result, Result[0] == std::accumulate(Values.begin(), Values.end(), 0u));
}
