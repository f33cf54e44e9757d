// Every step is a multiple of 4, but the orders in which so many functions can
// call each other exceed the limit on a recursion.
// XFAIL: *
// RUN: cuplumb check %s --

template <int Level>
__device__ int visit(const char *node, int depth) {
  if (depth < 1)
    return *(const int *)node;
  return visit<Level>(node + 4, depth - 1) +
         visit<(Level + 1) % 12>(node + 8, depth / 2);
}

__global__ void walk(int *tree, int depth) {
  *tree = visit<0>((const char *)tree, depth);
}
