// A lazily grown pinned staging buffer is finally released with the deallocator for device memory.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                   \
  do {                                                \
    cudaError_t status_ = (call);                     \
    if (status_ != cudaSuccess) {                     \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, \
                   cudaGetErrorString(status_));      \
      std::exit(1);                                   \
    }                                                 \
  } while (0)

class Courier {
public:
  static void deliver(void *target, const char *text, size_t bytes);
  static void shutdown();

private:
  static void *tray_;
  static size_t capacity_;
};
void *Courier::tray_ = nullptr;
size_t Courier::capacity_ = 0;

void Courier::deliver(void *target, const char *text, size_t bytes) {
  if (bytes > capacity_) {
    if (tray_)
      CHECK(cudaFreeHost(tray_));
    CHECK(cudaMallocHost(&tray_, bytes));
    capacity_ = bytes;
  }
  std::memcpy(tray_, text, bytes);
  CHECK(cudaMemcpy(target, tray_, bytes, cudaMemcpyHostToDevice));
}

void Courier::shutdown() {
  if (tray_)
    CHECK(cudaFree(tray_)); // BUG
  tray_ = nullptr;
  capacity_ = 0;
}

int main() {
  char *inbox = nullptr, seen[8] = "";
  CHECK(cudaMalloc(&inbox, sizeof seen));
  Courier::deliver(inbox, "hi", 3);
  Courier::deliver(inbox, "goodbye", 8);
  Courier::shutdown(); // BUG
  CHECK(cudaMemcpy(seen, inbox, sizeof seen, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(inbox));
  return std::strcmp(seen, "goodbye") == 0 ? 0 : 1;
}
