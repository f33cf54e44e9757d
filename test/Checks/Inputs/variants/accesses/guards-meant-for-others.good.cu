// Correct: each test of alignment here is about something other than the access.
#include <cassert>
#include <cstdint>
#include <cuda_fp16.h>
#include <mma.h>

// A library wrapper that has returned tested its own operands.
__global__ void scale(float *a) { reinterpret_cast<float4 *>(a)[threadIdx.x].x = 0; }
void checked(float *a) {
  assert(uintptr_t(a) % 16 == 0);
  scale<<<1, 32>>>(a);
}
void both(float *a, float *b) {
  checked(a);
  reinterpret_cast<float4 *>(b)->x = reinterpret_cast<float4 *>(a)->x;
}

// The fallback of a guard uses the type that the caller gave the memory.
__global__ void wide(__half *p) { reinterpret_cast<int4 *>(p)[threadIdx.x] = {}; }
__global__ void narrow(__half *p) { p[threadIdx.x] = __half(); }
static void clear(__half *p) {
  if (uintptr_t(p) % 16 == 0)
    wide<<<1, 32>>>(p);
  else
    narrow<<<1, 256>>>(p);
}
void clearUntyped(void *p) { clear(static_cast<__half *>(p)); }

// Shared memory is no operand that the host could have tested.
__global__ void multiply(const __half *a, float *out) {
  using namespace nvcuda::wmma;
  extern __shared__ __half tile[];
  fragment<matrix_a, 16, 16, 16, __half, row_major> first, second;
  load_matrix_sync(first, a, 16);
  load_matrix_sync(second, tile, 16);
}
void launch(const __half *a, float *out) {
  assert(uintptr_t(a) % 128 == 0);
  multiply<<<1, 32, 512>>>(a, out);
}

// A stride that is a quotient of unknowns is unknown.
__global__ void rows(const float *p, size_t bytes, size_t size, float4 *out) {
  *out = *reinterpret_cast<const float4 *>(p + blockIdx.x * (bytes / size));
}
