// One flag decides the allocator, the copy kind, the way of reading and the deallocator, so they agree on every feasible path.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

inline void report(cudaError_t status, const char *text) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s: %s\n", text, cudaGetErrorName(status));
    std::exit(1);
  }
}
#define VERIFY(...) report((__VA_ARGS__), #__VA_ARGS__)

struct Store {
  float *cells = nullptr;
  bool remote = false;

  void open(bool on_card, int count) {
    remote = on_card;
    if (remote)
      VERIFY(cudaMalloc(&cells, count * sizeof(float)));
    else
      cells = new float[count];
  }
  void fill(const float *values, int count) {
    VERIFY(cudaMemcpy(cells, values, count * sizeof(float), remote ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost));
  }
  float at(int i) const {
    float spare;
    const float *p = cells + i;
    if (remote) {
      VERIFY(cudaMemcpy(&spare, p, sizeof spare, cudaMemcpyDeviceToHost));
      p = &spare;
    }
    return *p;
  }
  void close() {
    if (remote)
      VERIFY(cudaFree(cells));
    else
      delete[] cells;
  }
};

int main(int argc, char **) {
  const float values[4] = {1.0f, 2.0f, 4.0f, 8.0f};
  for (int round = 0; round < 2; ++round) {
    Store store;
    store.open((argc + round) % 2 == 0, 4);
    store.fill(values, 4);
    const float got = store.at(3);
    store.close();
    if (got != 8.0f)
      return 1;
  }
  return 0;
}
