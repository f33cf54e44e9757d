// Batch normalisation for inference on NCHW tensors: a block normalises one
// plane, four values at a time where the addresses allow it.

#include "harness.cuh"

struct Channel {
  float Mean, Variance, Gain, Bias;

  __host__ __device__ float normalize(float Value) const {
    return (Value - Mean) * (Gain / sqrtf(Variance + 1e-5f)) + Bias;
  }
};

__device__ bool holdsVectors(const float *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer) % sizeof(float4) == 0;
}

/// Planes of Area values lie InStride and OutStride values apart.
__global__ void batchNorm(const float *In, int InStride, float *Out,
                          int OutStride, int Area, const Channel *Channels,
                          int ChannelCount) {
  Channel Stats = Channels[blockIdx.x % ChannelCount];
  In += blockIdx.x * InStride;
  Out += blockIdx.x * OutStride;

#if defined(BUG_ODD_PLANE)
  // The tail below handles any area, but the next plane then starts off line.
  bool Vectorize = true;
#elif defined(BUG_HALF_GUARD)
  bool Vectorize = holdsVectors(In);
#else
  bool Vectorize = holdsVectors(In) && holdsVectors(Out);
#endif
  int Done = 0;
  if (Vectorize) {
    for (int I = threadIdx.x; I < Area / 4; I += blockDim.x) {
      // BUG_ODD_PLANE: misaligned-access, assert
      float4 Four = reinterpret_cast<const float4 *>(In)[I];
      Four = make_float4(Stats.normalize(Four.x), Stats.normalize(Four.y),
                         Stats.normalize(Four.z), Stats.normalize(Four.w));
      // BUG_ODD_PLANE: misaligned-access, assert
      // BUG_HALF_GUARD: incomplete-guard, misaligned-access, assert
      reinterpret_cast<float4 *>(Out)[I] = Four;
    }
    Done = Area / 4 * 4;
  }
  for (int I = Done + threadIdx.x; I < Area; I += blockDim.x)
    Out[I] = Stats.normalize(In[I]);
}

constexpr int ChannelCount = 96;
constexpr int Planes = 32 * ChannelCount;

/// Normalises planes of Side x Side values into planes OutStride apart.
static bool runLayer(const Harness &Test, int Side, int OutStride,
                     std::vector<float> &Results) {
  int Area = Side * Side;
  std::vector<float> In = randomValues(Planes * Area, 4.0f, Side);
  std::vector<float> Random = randomValues(4 * ChannelCount, 2.0f, 1);
  std::vector<Channel> Channels(ChannelCount);
  for (int C = 0; C < ChannelCount; ++C)
    Channels[C] = {Random[4 * C], Random[4 * C + 1] + 1, Random[4 * C + 2],
                   Random[4 * C + 3]};
  DeviceArray<float> DeviceIn(In), DeviceOut(Planes * OutStride);
  DeviceArray<Channel> DeviceChannels(Channels);

  Test.run([&] {
    batchNorm<<<Planes, 256>>>(DeviceIn.data(), Area, DeviceOut.data(),
                               OutStride, Area, DeviceChannels.data(),
                               ChannelCount);
  });

  std::vector<float> Out = DeviceOut.download();
  bool Correct = true;
  for (int Plane = 0; Plane < Planes; Plane += 7)
    for (int I = 0; I < Area; ++I)
      Correct &= isClose(
          Out[Plane * OutStride + I],
          Channels[Plane % ChannelCount].normalize(In[Plane * Area + I]));
  Results.insert(Results.end(), Out.begin(), Out.end());
  return Correct;
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  std::vector<float> Results;
  bool Correct = runLayer(Test, 56, 56 * 56, Results);
  Correct &= runLayer(Test, 55, 55 * 55, Results);
  // Each output plane is followed by a slot for its pooled value.
  Correct &= runLayer(Test, 28, 28 * 28 + 1, Results);
  return Test.finish(Results, Correct);
}
