// A low-pass filter over a long signal. Each block brings its window into
// shared memory by asynchronous copies of 16 bytes.

#include "harness.cuh"
#include <cuda_pipeline_primitives.h>

constexpr int Taps = 31;
constexpr int Threads = 256;
constexpr int Outputs = 4 * Threads;
/// The zeros before the signal.
constexpr int LeadIn = 32;

#ifdef BUG_EXACT_HISTORY
// All that the filter needs, but not a whole number of copies.
constexpr int History = Taps - 1;
#else
constexpr int History = LeadIn;
#endif

__constant__ float Coefficients[Taps];

__global__ void filter(const float *Padded, float *Out) {
  __shared__ __align__(16) float Window[LeadIn + Outputs];
  const float *Source = Padded + LeadIn + blockIdx.x * Outputs - History;
  for (int I = 4 * threadIdx.x; I < History + Outputs; I += 4 * Threads)
    // BUG_EXACT_HISTORY: misaligned-access, assert
    __pipeline_memcpy_async(Window + I, Source + I, 16);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();

  for (int I = threadIdx.x; I < Outputs; I += Threads) {
    float Sum = 0;
    for (int Tap = 0; Tap < Taps; ++Tap)
      Sum += Coefficients[Tap] * Window[History + I - Tap];
    Out[blockIdx.x * Outputs + I] = Sum;
  }
}

int main(int Argc, char **Argv) {
  Harness Test(Argc, Argv);
  constexpr int Length = 1 << 24;
  // A window's last copy may reach past the signal.
  std::vector<float> Padded = randomValues(LeadIn + Length + 4, 1.0f, 1);
  std::fill_n(Padded.begin(), LeadIn, 0.0f);
  float Triangle[Taps];
  for (int Tap = 0; Tap < Taps; ++Tap)
    Triangle[Tap] = std::min(Tap + 1, Taps - Tap) / 256.0f;
  check(cudaMemcpyToSymbol(Coefficients, Triangle, sizeof(Triangle)));
  DeviceArray<float> DevicePadded(Padded), DeviceOut(Length);

  Test.run([&] {
    filter<<<Length / Outputs, Threads>>>(DevicePadded.data(),
                                          DeviceOut.data());
  });

  std::vector<float> Out = DeviceOut.download();
  bool Correct = true;
  for (int I = 0; I < Length; I += 101) {
    double Expected = 0;
    for (int Tap = 0; Tap < Taps; ++Tap)
      Expected += Triangle[Tap] * Padded[LeadIn + I - Tap];
    Correct &= isClose(Out[I], Expected);
  }
  return Test.finish(Out, Correct);
}
