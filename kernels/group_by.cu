// The count and the sum of each group of a column. A block gathers its share in
// two arrays that it cuts from dynamic shared memory.

#include "harness.cuh"

using Sum = unsigned long long;

/// Results holds a count and a sum for each group.
__global__ void aggregate(const int *Groups, const unsigned *Values, int Rows,
                          int GroupCount, Sum *Results) {
  extern __shared__ __align__(16) unsigned char Shared[];
#ifdef BUG_NARROW_FIRST
  // An odd number of groups leaves the sums four bytes off.
  auto *Counts = reinterpret_cast<unsigned *>(Shared);
  // BUG_NARROW_FIRST: misaligned-access
  auto *Sums = reinterpret_cast<Sum *>(Counts + GroupCount);
#else
  auto *Sums = reinterpret_cast<Sum *>(Shared);
  auto *Counts = reinterpret_cast<unsigned *>(Sums + GroupCount);
#endif

  for (int Group = threadIdx.x; Group < GroupCount; Group += blockDim.x) {
    Counts[Group] = 0;
    // BUG_NARROW_FIRST: misaligned-access, assert
    Sums[Group] = 0;
  }
  __syncthreads();
  for (int Row = blockIdx.x * blockDim.x + threadIdx.x; Row < Rows;
       Row += gridDim.x * blockDim.x) {
    int Group = __ldg(&Groups[Row]);
    atomicAdd(&Counts[Group], 1u);
    atomicAdd(&Sums[Group], Sum(Values[Row]));
  }
  __syncthreads();
  for (int Group = threadIdx.x; Group < GroupCount; Group += blockDim.x) {
    atomicAdd(&Results[2 * Group], Sum(Counts[Group]));
    atomicAdd(&Results[2 * Group + 1], Sums[Group]);
  }
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Rows = 1 << 24, GroupCount = 365;
  std::vector<int> Groups = randomValues(Rows, GroupCount, 1);
  std::vector<unsigned> Values = randomValues(Rows, 1u << 24, 2);
  DeviceArray<int> DeviceGroups(Groups);
  DeviceArray<unsigned> DeviceValues(Values);
  DeviceArray<Sum> DeviceResults(2 * GroupCount);

  Test.run([&] {
    size_t SharedBytes = GroupCount * (sizeof(unsigned) + sizeof(Sum));
    check(
        cudaMemsetAsync(DeviceResults.data(), 0, 2 * GroupCount * sizeof(Sum)));
    aggregate<<<256, 1024, SharedBytes>>>(DeviceGroups.data(),
                                          DeviceValues.data(), Rows, GroupCount,
                                          DeviceResults.data());
  });

  std::vector<Sum> Expected(2 * GroupCount);
  for (int Row = 0; Row < Rows; ++Row) {
    Expected[2 * Groups[Row]] += 1;
    Expected[2 * Groups[Row] + 1] += Values[Row];
  }
  std::vector<Sum> Results = DeviceResults.download();
  return Test.finish(Results, Results == Expected);
}
