// A function may call itself in several places, each with its own step.
// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

__device__ int finerStepFirst(const char *node, int depth) {
  if (depth < 1)
    return *(const int *)node;
  return finerStepFirst(node + 4, depth - 1) +
         finerStepFirst(node + 16, depth / 2);
}

__device__ int finerStepLast(const char *node, int depth) {
  if (depth < 1)
    return *(const int *)node;
  return finerStepLast(node + 32, depth - 1) +
         finerStepLast(node + 8, depth - 2) +
         finerStepLast(node + 4, depth / 2);
}

__device__ int oddLevel(const char *node, int depth);
__device__ int evenLevel(const char *node, int depth) {
  if (depth < 1)
    return *(const int *)node;
  return evenLevel(node + 8, depth - 1) + oddLevel(node + 4, depth / 2);
}
__device__ int oddLevel(const char *node, int depth) {
  if (depth < 1)
    return *(const int *)node;
  return oddLevel(node + 4, depth - 1) + evenLevel(node + 16, depth / 2);
}

__device__ int oneStepTooFine(const char *node, int depth) {
  if (depth < 1)
    return *(const int *)node;
  // CHECK: :[[@LINE-1]]:13: warning: {{.*}} 2 bytes past a multiple of 4
  return oneStepTooFine(node + 16, depth - 1) +
         oneStepTooFine(node + 2, depth / 2);
}

__global__ void walk(int *tree, int depth) {
  const char *root = (const char *)tree;
  *tree = finerStepFirst(root, depth) + finerStepLast(root, depth) +
          evenLevel(root, depth) + oneStepTooFine(root, depth);
}
