// The host rounds the counter count up so that the float4 scratch area behind it is aligned.
#include <cuda_runtime.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(call)            \
  do {                         \
    if ((call) != cudaSuccess) \
      return 1;                \
  } while (0)

struct SplitArgs {
  unsigned *arrivals;
  void *partials;
  int tasks;
};

__global__ void publish_partials(SplitArgs args) {
  int task = threadIdx.x;
  if (task >= args.tasks)
    return;
  float4 *partials = static_cast<float4 *>(args.partials);
  partials[task] = make_float4(task, 1.0f, 2.0f, 3.0f);
  atomicAdd(args.arrivals + task, 1u);
}

template <typename T>
constexpr T next_multiple(T v, T m) { return (v + m - 1) / m * m; }

static void run_split(void *workspace, int batch, int heads) {
  size_t counters = next_multiple<size_t>(size_t(batch) * heads, 8);
  SplitArgs args;
  args.tasks = batch * heads;
  args.arrivals = static_cast<unsigned *>(workspace);
  args.partials = static_cast<char *>(workspace) + counters * sizeof(unsigned);
  publish_partials<<<1, 32>>>(args);
}

int main() {
  char *workspace = nullptr;
  CHECK(cudaMalloc(&workspace, 4096));
  CHECK(cudaMemset(workspace, 0, 4096));
  run_split(workspace, 3, 7);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
