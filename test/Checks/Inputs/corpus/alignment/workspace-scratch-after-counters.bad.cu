// The host puts a float4 scratch area directly behind a number of 32-bit counters that is not a multiple of four.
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
  float4 *partials = static_cast<float4 *>(args.partials); // BUG
  partials[task] = make_float4(task, 1.0f, 2.0f, 3.0f);    // BUG
  atomicAdd(args.arrivals + task, 1u);
}

static void run_split(void *workspace, int batch, int heads) {
  size_t counters = size_t(batch) * heads; // BUG
  SplitArgs args;
  args.tasks = batch * heads;
  args.arrivals = static_cast<unsigned *>(workspace);
  args.partials = static_cast<char *>(workspace) + counters * sizeof(unsigned); // BUG
  publish_partials<<<1, 32>>>(args);                                            // BUG
}

int main() {
  char *workspace = nullptr;
  CHECK(cudaMalloc(&workspace, 4096));
  CHECK(cudaMemset(workspace, 0, 4096));
  run_split(workspace, 3, 7); // BUG
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  return 0;
}
