// C = A * B^T in half precision on Hopper's tensor cores. Each of two
// warpgroups multiplies 64 rows of a tile with wgmma, while cp.async fetches
// the next tiles. It needs sm_90a.

#include "../harness.cuh"
#include <cuda_fp16.h>

#ifndef SIZE
#define SIZE 4096
#endif

constexpr int Rows = 128;
constexpr int Columns = 64;
constexpr int Depth = 64;
constexpr int Threads = 256;
/// wgmma reads blocks of 8 rows by 8 halves.
constexpr int Chunk = 8;
constexpr int BlockSize = Chunk * Chunk;

#ifdef BUG_ROW_PITCH
// Rows padded by 4 halves begin on 8 bytes.
constexpr int Padding = 4;
#else
constexpr int Padding = 8;
#endif

__device__ unsigned sharedAddress(const void *Pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(Pointer));
}

/// Starts to copy Count rows into blocks.
template <int Count>
__device__ void fetch(__half *Tile, const __half *From, int Pitch) {
#pragma unroll
  for (int Turn = 0; Turn < Count * Depth / Chunk / Threads; ++Turn) {
    unsigned Piece = Turn * Threads + threadIdx.x;
    unsigned Row = Piece / Depth * Chunk + Piece % Chunk;
    const __half *Source = From + Row * Pitch + Piece % Depth / Chunk * Chunk;
    unsigned To = sharedAddress(Tile + Piece * Chunk);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(To),
                 "l"(Source));
  }
}

/// The address, then the strides to the next block along a row and to the next
/// 8 rows, all in units of 16 bytes.
__device__ uint64_t describe(const __half *Blocks) {
  return (sharedAddress(Blocks) & 0x3ffff) >> 4 | uint64_t{Chunk} << 16 |
         uint64_t{Depth} << 32;
}

#define EIGHT(At)                                                              \
  "+f"(Sums[(At)]), "+f"(Sums[(At) + 1]), "+f"(Sums[(At) + 2]),                \
      "+f"(Sums[(At) + 3]), "+f"(Sums[(At) + 4]), "+f"(Sums[(At) + 5]),        \
      "+f"(Sums[(At) + 6]), "+f"(Sums[(At) + 7])

__device__ void accumulate(float (&Sums)[32], uint64_t A, uint64_t B) {
  asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
               "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
               "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, "
               "%26, %27, %28, %29, %30, %31}, %32, %33, 1, 1, 1, 0, 0;"
               : EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24)
               : "l"(A), "l"(B));
}

/// Size is a multiple of Rows.
__global__ __launch_bounds__(Threads) void multiply(const __half *A,
                                                    const __half *B, float *C,
                                                    int Size, int Pitch) {
  __shared__ __align__(128) __half TileA[2][Rows * Depth];
  __shared__ __align__(128) __half TileB[2][Columns * Depth];
  A += blockIdx.y * Rows * Pitch;
  B += blockIdx.x * Columns * Pitch;
  int Group = threadIdx.x / 128;

  float Sums[32] = {};
  fetch<Rows>(TileA[0], A, Pitch);
  fetch<Columns>(TileB[0], B, Pitch);
  for (int Start = 0, Stage = 0; Start < Size; Start += Depth, Stage ^= 1) {
    asm volatile("cp.async.wait_all;\nfence.proxy.async;" ::: "memory");
    __syncthreads();
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int Block = 0; Block < Depth / Chunk; Block += 2)
      accumulate(
          Sums, describe(TileA[Stage] + Group * 64 * Depth + Block * BlockSize),
          describe(TileB[Stage] + Block * BlockSize));
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    if (Start + Depth < Size) {
      fetch<Rows>(TileA[Stage ^ 1], A + Start + Depth, Pitch);
      fetch<Columns>(TileB[Stage ^ 1], B + Start + Depth, Pitch);
    }
    asm volatile("wgmma.wait_group.sync.aligned 0;"
                 : EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24)::"memory");
  }

  int Row = blockIdx.y * Rows + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
  int Column = blockIdx.x * Columns + threadIdx.x % 4 * 2;
#pragma unroll
  for (int I = 0; I < 32; ++I)
    C[(Row + I / 2 % 2 * 8) * Size + Column + I / 4 * 8 + I % 2] = Sums[I];
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Size = SIZE, Pitch = Size + Padding;
  auto Matrix = [](uint64_t Seed) {
    std::vector<float> Values = randomValues(Size * Size, 1.0f, Seed);
    std::vector<__half> Padded(Size * Pitch);
    for (int Index = 0; Index < Size * Size; ++Index)
      Padded[Index / Size * Pitch + Index % Size] = __float2half(Values[Index]);
    return Padded;
  };
  std::vector<__half> A = Matrix(1), B = Matrix(2);
  DeviceArray<__half> DeviceA(A), DeviceB(B);
  DeviceArray<float> DeviceC(Size * Size);

  Test.run([&] {
    multiply<<<dim3(Size / Columns, Size / Rows), Threads>>>(
        DeviceA.data(), DeviceB.data(), DeviceC.data(), Size, Pitch);
  });

  std::vector<float> C = DeviceC.download();
  bool Correct = true;
  for (int Index = 0; Index < Size * Size; Index += Size + 3) {
    double Expected = 0;
    for (int K = 0; K < Size; ++K)
      Expected += __half2float(A[Index / Size * Pitch + K]) *
                  __half2float(B[Index % Size * Pitch + K]);
    Correct &= isClose(C[Index], Expected);
  }
  return Test.finish(C, Correct);
}
