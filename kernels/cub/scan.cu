// CUB's prefix sum.

#include "../harness.cuh"
#include <cub/device/device_scan.cuh>
#include <numeric>

// NOLINTNEXTLINE(bugprone-exception-escape): CUB throws only on CUDA errors.
int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Count = 1 << 24;
  std::vector<unsigned> Values = randomValues(Count, 1u << 31, 1);
  DeviceArray<unsigned> In(Values), Out(Count);
  size_t ScratchBytes = 0;
  auto Call = [&](void *Scratch) {
    check(cub::DeviceScan::InclusiveSum(Scratch, ScratchBytes, In.data(),
                                        Out.data(), Count));
  };
  Call(nullptr);
  DeviceArray<char> Scratch(ScratchBytes);

  Test.run([&] { Call(Scratch.data()); });

  std::vector<unsigned> Result = Out.download();
  std::partial_sum(Values.begin(), Values.end(), Values.begin());
  return Test.finish(Result, Result == Values);
}
