// What the bundled programs share: device arrays, inputs, timing and verdicts.

#ifndef CUPLUMB_KERNELS_HARNESS_CUH
#define CUPLUMB_KERNELS_HARNESS_CUH

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>

inline void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(Status));
  std::exit(1);
}

template <typename T> class DeviceArray {
public:
  explicit DeviceArray(size_t Count) : Count(Count) {
    check(cudaMalloc(&Data, Count * sizeof(T)));
    check(cudaMemset(Data, 0, Count * sizeof(T)));
  }
  explicit DeviceArray(const std::vector<T> &Host) : DeviceArray(Host.size()) {
    check(cudaMemcpy(Data, Host.data(), Count * sizeof(T),
                     cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(Data); }

  T *data() const { return Data; }

  std::vector<T> download() const {
    std::vector<T> Host(Count);
    check(cudaMemcpy(Host.data(), Data, Count * sizeof(T),
                     cudaMemcpyDeviceToHost));
    return Host;
  }

private:
  T *Data = nullptr;
  size_t Count;
};

constexpr unsigned divideCeil(size_t Count, unsigned Size) {
  return (Count + Size - 1) / Size;
}

/// Values in [0, Limit), the same on every run and with every compiler.
template <typename T>
std::vector<T> randomValues(size_t Count, T Limit, uint64_t Seed) {
  std::vector<T> Values(Count);
  for (T &Value : Values) {
    Seed = Seed * 6364136223846793005 + 1442695040888963407;
    Value = static_cast<T>(static_cast<double>(Seed >> 40) * 0x1p-24 * Limit);
  }
  return Values;
}

inline bool isClose(double Actual, double Expected) {
  return std::fabs(Actual - Expected) <= 1e-3 * (1 + std::fabs(Expected));
}

/// Runs a program's kernels once or, given `--time RUNS`, repeatedly.
class Harness {
public:
  Harness(int Argc, char **Argv) {
    if (Argc == 3 && std::strcmp(Argv[1], "--time") == 0)
      TimedRuns = std::strtol(Argv[2], nullptr, 10);
    if (Argc > 1 && TimedRuns < 1) {
      std::fprintf(stderr, "usage: %s [--time RUNS]\n", Argv[0]);
      std::exit(2);
    }
  }

  /// Launch must leave the same result however often it is called.
  template <typename Function> void run(Function Launch) const {
    Launch();
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    if (TimedRuns > 0)
      std::printf("milliseconds %.5f\n", medianTime(Launch));
  }

  /// Prints a checksum of the result's bits and returns the exit status.
  template <typename T>
  int finish(const std::vector<T> &Result, bool Correct) const {
    uint64_t Checksum = 0;
    for (const T &Value : Result) {
      uint64_t Bits = 0;
      static_assert(sizeof(T) <= sizeof(Bits));
      std::memcpy(&Bits, &Value, sizeof(T));
      Checksum = (Checksum ^ Bits) * 0x9e3779b97f4a7c15 + 1;
      Checksum ^= Checksum >> 32;
    }
    std::printf("checksum %016llx\n%s\n",
                static_cast<unsigned long long>(Checksum),
                Correct ? "correct" : "wrong result");
    return Correct ? 0 : 1;
  }

private:
  template <typename Function> float medianTime(Function Launch) const {
    // All runs are queued before the wait, so that the GPU never idles.
    std::vector<cudaEvent_t> Events(TimedRuns + 1);
    for (cudaEvent_t &Event : Events)
      check(cudaEventCreate(&Event));
    check(cudaEventRecord(Events[0]));
    for (long Run = 1; Run <= TimedRuns; ++Run) {
      Launch();
      check(cudaEventRecord(Events[Run]));
    }
    check(cudaDeviceSynchronize());
    std::vector<float> Times(TimedRuns);
    for (long Run = 0; Run < TimedRuns; ++Run)
      check(cudaEventElapsedTime(&Times[Run], Events[Run], Events[Run + 1]));
    for (cudaEvent_t Event : Events)
      check(cudaEventDestroy(Event));
    std::sort(Times.begin(), Times.end());
    return Times[TimedRuns / 2];
  }

  long TimedRuns = 0;
};

#endif
