// C = A * B for square matrices, with tiles of A and B in shared memory and a
// 4 x 4 patch of C in each thread's registers.

#include "harness.cuh"

constexpr int Tile = 64;
constexpr int Depth = 16;
constexpr int Patch = 4;
constexpr int Threads = (Tile / Patch) * (Tile / Patch);

#ifdef BUG_TILE_PADDING
// The usual cure for bank conflicts moves three rows in four off a float4.
constexpr int Padding = 1;
#else
constexpr int Padding = 4;
#endif

__device__ void copy4(float *To, const float *From) {
  // BUG_TILE_PADDING: misaligned-access, assert
  *reinterpret_cast<float4 *>(To) = *reinterpret_cast<const float4 *>(From);
}

/// Size is a multiple of Tile.
__global__ void multiply(const float *A, const float *B, float *C, int Size) {
  __shared__ __align__(16) float TileA[Tile][Depth + Padding];
  __shared__ __align__(16) float TileB[Depth][Tile];

  int RowInA = threadIdx.x / (Depth / 4);
  int ColumnInA = threadIdx.x % (Depth / 4) * 4;
  int RowInB = threadIdx.x / (Tile / 4);
  int ColumnInB = threadIdx.x % (Tile / 4) * 4;
  int Row = threadIdx.x / (Tile / Patch) * Patch;
  int Column = threadIdx.x % (Tile / Patch) * Patch;
  A += blockIdx.y * Tile * Size;
  B += blockIdx.x * Tile;
  C += blockIdx.y * Tile * Size + blockIdx.x * Tile;

  float Sums[Patch][Patch] = {};
  for (int Start = 0; Start < Size; Start += Depth) {
    copy4(&TileA[RowInA][ColumnInA], A + RowInA * Size + Start + ColumnInA);
    copy4(&TileB[RowInB][ColumnInB], B + (Start + RowInB) * Size + ColumnInB);
    __syncthreads();
#pragma unroll
    for (int K = 0; K < Depth; ++K)
      for (int I = 0; I < Patch; ++I)
        for (int J = 0; J < Patch; ++J)
          Sums[I][J] += TileA[Row + I][K] * TileB[K][Column + J];
    __syncthreads();
  }
  for (int I = 0; I < Patch; ++I)
    for (int J = 0; J < Patch; ++J)
      C[(Row + I) * Size + Column + J] = Sums[I][J];
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Size = 2048;
  std::vector<float> A = randomValues(Size * Size, 1.0f, 1);
  std::vector<float> B = randomValues(Size * Size, 1.0f, 2);
  DeviceArray<float> DeviceA(A), DeviceB(B), DeviceC(Size * Size);

  Test.run([&] {
    multiply<<<dim3(Size / Tile, Size / Tile), Threads>>>(
        DeviceA.data(), DeviceB.data(), DeviceC.data(), Size);
  });

  std::vector<float> C = DeviceC.download();
  bool Correct = true;
  for (int Index = 0; Index < Size * Size; Index += 1021) {
    double Expected = 0;
    for (int K = 0; K < Size; ++K)
      Expected += A[Index / Size * Size + K] * B[K * Size + Index % Size];
    Correct &= isClose(C[Index], Expected);
  }
  return Test.finish(C, Correct);
}
