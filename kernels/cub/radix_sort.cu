// CUB's radix sort.

#include "../harness.cuh"
#include <cub/device/device_radix_sort.cuh>

// NOLINTNEXTLINE(bugprone-exception-escape): CUB throws only on CUDA errors.
int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Count = 1 << 22;
  std::vector<unsigned> Values = randomValues(Count, 1u << 31, 1);
  DeviceArray<unsigned> In(Values), Out(Count);
  size_t ScratchBytes = 0;
  auto Call = [&](void *Scratch) {
    check(cub::DeviceRadixSort::SortKeys(Scratch, ScratchBytes, In.data(),
                                         Out.data(), Count));
  };
  Call(nullptr);
  DeviceArray<char> Scratch(ScratchBytes);

  Test.run([&] { Call(Scratch.data()); });

  std::vector<unsigned> Result = Out.download();
  std::sort(Values.begin(), Values.end());
  return Test.finish(Result, Result == Values);
}
