// Dynamic shared memory is taken to fit any access, whatever its type declares.
// XFAIL: *
// RUN: not cuplumb check %s --

struct alignas(32) Splat {
  float values[8];
};

__global__ void stage(const Splat *in) {
  extern __shared__ int words[];
  reinterpret_cast<Splat *>(words)[threadIdx.x] = in[threadIdx.x];
}
