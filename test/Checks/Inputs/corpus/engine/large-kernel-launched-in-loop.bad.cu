// A 4-aligned shared struct is stored as a float4, in a large kernel that a host loop launches while it updates a record.
#include <cuda_runtime.h>

struct Heading {
  float x, y, z, turns;
};

struct Progress {
  int passes, walkers, done;
};

// Stands for the few hundred lines of a real kernel.
template <int N>
__device__ float churn(float v, const float *table) {
  if constexpr (N == 0)
    return v * table[int(v) & 7] + table[8];
  else
    return churn<N - 1>(v + 1, table) - churn<N - 1>(v * 2, table);
}

__global__ void walk(float4 *out, const float *table, float4 start) {
  __shared__ Heading h;                    // BUG
  *reinterpret_cast<float4 *>(&h) = start; // BUG
  h.turns = churn<8>(h.x, table);
  out[threadIdx.x] = make_float4(h.x, h.y, h.z, h.turns);
}

void simulate(Progress *p, float4 *out, const float *table, float4 start) {
  for (int pass = 0; pass < p->passes; ++pass) {
    walk<<<1, 64>>>(out, table, start);
    p->done += p->walkers;
  }
}
