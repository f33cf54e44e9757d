// an array in a packed struct decays to a word pointer.
// clang-format off
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct __attribute__((packed)) Packet { uint16_t type; uint32_t body[8]; };
__device__ uint32_t fold(const uint32_t *w, int n) { uint32_t s = 0; while (n--) s ^= *w++; return s; }  // BUG
__global__ void k(const Packet *p, uint32_t *o) { o[threadIdx.x] = fold(p[threadIdx.x].body, 8); }  // BUG
