// An open-addressing map from grid cells to integers. Free slots hold a
// sentinel key, and keys are compared by their bits.

#include "harness.cuh"

#ifdef BUG_SENTINEL
// Eight bytes long, yet aligned to four.
struct Cell {
#else
struct alignas(8) Cell {
#endif
  int32_t Row, Column;
};

using Word = unsigned long long;

__device__ Word loadWord(const char *Bytes) {
  // BUG_SENTINEL: underaligned-object, assert
  return *reinterpret_cast<const Word *>(Bytes);
}

template <typename Key> __device__ Word bitsOf(const Key &Value) {
  static_assert(sizeof(Key) == sizeof(Word));
  return loadWord(reinterpret_cast<const char *>(&Value));
}

struct Map {
  uint32_t Mask;
  Cell Empty;
  Word *Keys;
  int *Values;

  __device__ uint32_t firstSlot(Word Key) const {
    return (Key * 0x9e3779b97f4a7c15 >> 32) & Mask;
  }

  __device__ void insert(const Cell &Where, int Value) const {
    Word Key = bitsOf(Where), Free = bitsOf(Empty);
    for (uint32_t Slot = firstSlot(Key);; Slot = (Slot + 1) & Mask) {
      Word Old = atomicCAS(&Keys[Slot], Free, Key);
      if (Old == Free || Old == Key) {
        Values[Slot] = Value;
        return;
      }
    }
  }

  /// Returns -1 for a cell that is absent.
  __device__ int find(const Cell &Where) const {
    Word Key = bitsOf(Where), Free = bitsOf(Empty);
    for (uint32_t Slot = firstSlot(Key);; Slot = (Slot + 1) & Mask) {
      if (Keys[Slot] == Key)
        return Values[Slot];
      if (Keys[Slot] == Free)
        return -1;
    }
  }
};

__global__ void clear(const Map *Table) {
  Table->Keys[blockIdx.x * blockDim.x + threadIdx.x] = bitsOf(Table->Empty);
}

__global__ void insertAll(const Map *Table, const Cell *Cells) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Table->insert(Cells[I], I);
}

__global__ void findAll(const Map *Table, const Cell *Cells, int *Found) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Found[I] = Table->find(Cells[I]);
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Inserted = 1 << 21, Queries = 2 * Inserted;
  constexpr int Capacity = 2 * Inserted, Threads = 256;
  std::vector<int> Columns = randomValues(Queries, 1 << 20, 1);
  std::vector<Cell> Cells(Queries);
  for (int I = 0; I < Queries; ++I)
    Cells[I] = {I, Columns[I]};
  DeviceArray<Cell> DeviceCells(Cells);
  DeviceArray<Word> Keys(Capacity);
  DeviceArray<int> Values(Capacity), DeviceFound(Queries);
  DeviceArray<Map> Table(
      std::vector<Map>{{Capacity - 1, {-1, -1}, Keys.data(), Values.data()}});

  Test.run([&] {
    clear<<<Capacity / Threads, Threads>>>(Table.data());
    insertAll<<<Inserted / Threads, Threads>>>(Table.data(),
                                               DeviceCells.data());
    findAll<<<Queries / Threads, Threads>>>(Table.data(), DeviceCells.data(),
                                            DeviceFound.data());
  });

  std::vector<int> Found = DeviceFound.download();
  bool Correct = true;
  for (int I = 0; I < Queries; ++I)
    Correct &= Found[I] == (I < Inserted ? I : -1);
  return Test.finish(Found, Correct);
}
