// a kernel takes a host struct by reference.
// clang-format off
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x) do { cudaError_t e_ = (x); if (e_ != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorString(e_)); abort(); } } while (0)
struct Opts { float gain; };
__global__ void k(float *x, const Opts &o) { x[threadIdx.x] *= o.gain; }  // BUG
void run(float *x) { Opts o{2}; k<<<1, 32>>>(x, o); CK(cudaDeviceSynchronize()); }  // BUG
