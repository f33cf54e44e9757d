// A lambda gathers rows from pinned host memory into device memory but labels each copy device-to-host.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                   \
  do {                                                \
    cudaError_t status_ = (call);                     \
    if (status_ != cudaSuccess) {                     \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, \
                   cudaGetErrorString(status_));      \
      std::exit(1);                                   \
    }                                                 \
  } while (0)

struct Segment {
  int start, rows;
};

template <typename Job>
void submit(Job job) { job(); }

int main() {
  const int width = 16, total = 64;
  const std::vector<Segment> wanted = {{3, 2}, {20, 5}, {50, 1}};
  float *archive = nullptr, *batch = nullptr;
  CHECK(cudaMallocHost(&archive, total * width * sizeof(float)));
  CHECK(cudaMalloc(&batch, 8 * width * sizeof(float)));
  for (int i = 0; i < total * width; ++i)
    archive[i] = float(i);
  cudaStream_t lane;
  CHECK(cudaStreamCreate(&lane));

  submit([=] {
    int filled = 0;
    for (const Segment &s : wanted) {
      float *to = batch + filled * width;
      const float *from = archive + s.start * width;
      CHECK(cudaMemcpyAsync(to, from, s.rows * width * sizeof(float), cudaMemcpyDeviceToHost, lane)); // BUG
      filled += s.rows;
    }
  });
  CHECK(cudaStreamSynchronize(lane));

  std::vector<float> seen(8 * width);
  CHECK(cudaMemcpy(seen.data(), batch, seen.size() * sizeof(float), cudaMemcpyDeviceToHost));
  bool ok = seen[0] == 3.0f * width && seen[2 * width] == 20.0f * width && seen[7 * width] == 50.0f * width;
  CHECK(cudaStreamDestroy(lane));
  CHECK(cudaFree(batch));
  CHECK(cudaFreeHost(archive));
  return ok ? 0 : 1;
}
