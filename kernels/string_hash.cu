// Hashes a column of strings, which lie back to back, four bytes at a time.

#include "harness.cuh"

__host__ __device__ uint32_t readWord(const char *Text) {
#ifdef BUG_WORD_LOADS
  // A string may begin at any byte.
  // BUG_WORD_LOADS: misaligned-access, assert
  return *reinterpret_cast<const uint32_t *>(Text);
#else
  uint32_t Word;
  memcpy(&Word, Text, sizeof(Word));
  return Word;
#endif
}

__host__ __device__ uint32_t mix(uint32_t State, uint32_t Word) {
  State = (State ^ Word) * 0x9e3779b1;
  return State << 13 | State >> 19;
}

__host__ __device__ uint32_t hashString(const char *Text, int Length) {
  uint32_t State = Length;
  for (int Word = 0; Word < Length / 4; ++Word)
    State = mix(State, readWord(Text + 4 * Word));
  for (int Byte = Length - Length % 4; Byte < Length; ++Byte)
    State = mix(State, Text[Byte]);
  return State;
}

__global__ void hashAll(const char *Text, const int *Starts, uint32_t *Hashes) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Hashes[I] = hashString(Text + Starts[I], Starts[I + 1] - Starts[I]);
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Count = 1 << 22, Threads = 256;
  std::vector<int> Starts = {0};
  for (int Length : randomValues(Count, 32, 1))
    Starts.push_back(Starts.back() + Length);
  std::vector<char> Text = randomValues<char>(Starts.back(), 127, 2);
  DeviceArray<char> DeviceText(Text);
  DeviceArray<int> DeviceStarts(Starts);
  DeviceArray<uint32_t> DeviceHashes(Count);

  Test.run([&] {
    hashAll<<<Count / Threads, Threads>>>(
        DeviceText.data(), DeviceStarts.data(), DeviceHashes.data());
  });

  std::vector<uint32_t> Hashes = DeviceHashes.download();
  bool Correct = true;
  for (int I = 0; I < Count; I += 17)
    Correct &= Hashes[I] ==
               hashString(Text.data() + Starts[I], Starts[I + 1] - Starts[I]);
  return Test.finish(Hashes, Correct);
}
