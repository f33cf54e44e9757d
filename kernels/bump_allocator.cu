// Each thread builds a few records, a label and its samples, in an arena of its
// own, and then sums them.

#include "harness.cuh"

class Arena {
public:
  __device__ Arena(unsigned char *Memory, size_t Size)
      : Next(Memory), End(Memory + Size) {}

  /// Alignment is a power of two. Returns null when the arena is full.
  __device__ void *allocate(size_t Size, size_t Alignment) {
    size_t Padding = -reinterpret_cast<uintptr_t>(Next) & (Alignment - 1);
    if (Padding + Size > static_cast<size_t>(End - Next))
      return nullptr;
    // BUG_UNPADDED: allocator-alignment
    unsigned char *Start = Next;
    Next += Padding + Size;
#ifdef BUG_UNPADDED
    // The padding is reserved, but not skipped.
    // BUG_UNPADDED: allocator-alignment
    return Start;
#else
    return Start + Padding;
#endif
  }

  template <typename T> __device__ T *allocate(size_t Count) {
    return static_cast<T *>(allocate(Count * sizeof(T), alignof(T)));
  }

private:
  unsigned char *Next, *End;
};

constexpr int RecordCount = 4;
constexpr int ArenaSize = 256;

__host__ __device__ int labelLength(int Shape, int Record) {
  return 1 + (Shape >> Record) % 7;
}

__host__ __device__ int sampleCount(int Shape, int Record) {
  return 1 + (Shape >> (Record + 4)) % 5;
}

__global__ void buildRecords(unsigned char *Pool, const int *Shapes,
                             double *Totals) {
  size_t Thread = blockIdx.x * blockDim.x + threadIdx.x;
  Arena Memory(Pool + Thread * ArenaSize, ArenaSize);
  int Shape = Shapes[Thread];
  char *Labels[RecordCount];
  double *Samples[RecordCount];
  for (int R = 0; R < RecordCount; ++R) {
    Labels[R] = Memory.allocate<char>(labelLength(Shape, R));
    Samples[R] = Memory.allocate<double>(sampleCount(Shape, R));
    if (!Labels[R] || !Samples[R])
      return;
    for (int I = 0; I < labelLength(Shape, R); ++I)
      Labels[R][I] = 'a' + I;
    for (int I = 0; I < sampleCount(Shape, R); ++I)
      // BUG_UNPADDED: assert
      Samples[R][I] = Shape + I;
  }

  double Total = 0;
  for (int R = 0; R < RecordCount; ++R) {
    Total += Labels[R][labelLength(Shape, R) - 1];
    for (int I = 0; I < sampleCount(Shape, R); ++I)
      Total += Samples[R][I];
  }
  Totals[Thread] = Total;
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Count = 1 << 19, Threads = 256;
  std::vector<int> Shapes = randomValues(Count, 1 << 16, 1);
  DeviceArray<int> DeviceShapes(Shapes);
  DeviceArray<unsigned char> Pool(Count * ArenaSize);
  DeviceArray<double> DeviceTotals(Count);

  Test.run([&] {
    buildRecords<<<Count / Threads, Threads>>>(Pool.data(), DeviceShapes.data(),
                                               DeviceTotals.data());
  });

  std::vector<double> Totals = DeviceTotals.download();
  bool Correct = true;
  for (int Thread = 0; Thread < Count; ++Thread) {
    int Shape = Shapes[Thread], Expected = 0;
    for (int R = 0; R < RecordCount; ++R) {
      int Samples = sampleCount(Shape, R);
      Expected += 'a' + labelLength(Shape, R) - 1;
      Expected += Samples * Shape + Samples * (Samples - 1) / 2;
    }
    Correct &= Totals[Thread] == Expected;
  }
  return Test.finish(Totals, Correct);
}
