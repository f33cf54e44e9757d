// Correct: a pointer goes from a member back to its struct through char.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
struct Node {
  double weight;
  int tag;
  char name[12];
};
__device__ Node *owner(int *tag) { return reinterpret_cast<Node *>(reinterpret_cast<char *>(tag) - offsetof(Node, tag)); }
__global__ void k(Node *n) {
  owner(&n[threadIdx.x].tag)->weight = 1;
  *reinterpret_cast<int *>(reinterpret_cast<char *>(n) + offsetof(Node, tag)) = 0;
}
