// Edge detection on an image with pitched rows: a 5 x 5 blur, one pixel a
// thread, then a horizontal difference, four pixels a thread.

#include "harness.cuh"

constexpr int Radius = 2;

struct Image {
  char *Base;
  size_t Pitch;

  __device__ float *row(int Y) const {
    return reinterpret_cast<float *>(Base + Y * Pitch);
  }
};

static Image allocateImage(int Width, int Height) {
  Image Result;
  check(cudaMallocPitch(&Result.Base, &Result.Pitch, Width * sizeof(float),
                        Height));
  check(cudaMemset(Result.Base, 0, Result.Pitch * Height));
  return Result;
}

__host__ __device__ constexpr float weight(int Offset) {
  return (Offset == 0 ? 6.0f : Offset * Offset == 1 ? 4.0f : 1.0f) / 16;
}

__global__ void blur(Image In, Image Out, int Width, int Height) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < Radius || X >= Width - Radius || Y < Radius || Y >= Height - Radius)
    return;
  float Sum = 0;
  for (int Down = -Radius; Down <= Radius; ++Down)
    for (int Right = -Radius; Right <= Radius; ++Right)
      Sum += weight(Down) * weight(Right) * In.row(Y + Down)[X + Right];
  Out.row(Y)[X] = Sum;
}

/// Out[X] = In[X + 2] - In[X - 2]. Width is a multiple of four.
__global__ void differentiate(Image In, Image Out, int Width) {
  int X = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  if (X == 0 || X + 4 >= Width)
    return;
  const float *Window = In.row(blockIdx.y) + X - 2;
#ifdef BUG_HALO_VECTOR
  // The window begins two pixels before a float4 does.
  // BUG_HALO_VECTOR: misaligned-access, assert
  float4 Left = reinterpret_cast<const float4 *>(Window)[0];
  // BUG_HALO_VECTOR: misaligned-access, assert
  float4 Right = reinterpret_cast<const float4 *>(Window)[1];
#else
  const auto *Pairs = reinterpret_cast<const float2 *>(Window);
  float4 Left = make_float4(Pairs[0].x, Pairs[0].y, Pairs[1].x, Pairs[1].y);
  float4 Right = make_float4(Pairs[2].x, Pairs[2].y, Pairs[3].x, Pairs[3].y);
#endif
  *reinterpret_cast<float4 *>(Out.row(blockIdx.y) + X) = make_float4(
      Right.x - Left.x, Right.y - Left.y, Right.z - Left.z, Right.w - Left.w);
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Width = 4100, Height = 4096;
  constexpr size_t RowBytes = Width * sizeof(float);
  std::vector<float> Pixels = randomValues(Width * Height, 1.0f, 1);
  Image Source = allocateImage(Width, Height);
  Image Blurred = allocateImage(Width, Height);
  Image Edges = allocateImage(Width, Height);
  check(cudaMemcpy2D(Source.Base, Source.Pitch, Pixels.data(), RowBytes,
                     RowBytes, Height, cudaMemcpyHostToDevice));

  Test.run([&] {
    blur<<<dim3(divideCeil(Width, 32), Height / 8), dim3(32, 8)>>>(
        Source, Blurred, Width, Height);
    differentiate<<<dim3(divideCeil(Width / 4, 256), Height), 256>>>(
        Blurred, Edges, Width);
  });

  std::vector<float> Result(Width * Height);
  check(cudaMemcpy2D(Result.data(), RowBytes, Edges.Base, Edges.Pitch, RowBytes,
                     Height, cudaMemcpyDeviceToHost));
  for (const Image &Allocated : {Source, Blurred, Edges})
    check(cudaFree(Allocated.Base));

  auto BlurredAt = [&](int X, int Y) {
    double Sum = 0;
    for (int Down = -Radius; Down <= Radius; ++Down)
      for (int Right = -Radius; Right <= Radius; ++Right)
        Sum += weight(Down) * weight(Right) *
               Pixels[(Y + Down) * Width + X + Right];
    return Sum;
  };
  bool Correct = true;
  for (int Y = Radius; Y < Height - Radius; Y += 61)
    for (int X = 4; X < Width - 4; ++X)
      Correct &= isClose(Result[Y * Width + X],
                         BlurredAt(X + 2, Y) - BlurredAt(X - 2, Y));
  return Test.finish(Result, Correct);
}
