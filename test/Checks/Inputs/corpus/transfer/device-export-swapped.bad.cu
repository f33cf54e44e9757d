// A method meant to export a buffer to other device memory has its operands swapped, so it imports never-written memory instead.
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

template <typename T>
class Series {
public:
  explicit Series(const std::vector<T> &values) : bytes_(values.size() * sizeof(T)) {
    CHECK(cudaMalloc(&store_, bytes_));
    CHECK(cudaMemcpy(store_, values.data(), bytes_, cudaMemcpyHostToDevice));
  }
  Series(const Series &) = delete;
  ~Series() { CHECK(cudaFree(store_)); }
  void absorb(const T *other) {
    CHECK(cudaMemcpy(store_, other, bytes_, cudaMemcpyDeviceToDevice));
  }
  void emit(T *other) {
    CHECK(cudaMemcpy(store_, other, bytes_, cudaMemcpyDeviceToDevice)); // BUG
  }

private:
  T *store_ = nullptr;
  size_t bytes_;
};

int main() {
  const std::vector<int> primes = {2, 3, 5, 7, 11, 13};
  const size_t bytes = primes.size() * sizeof(int);
  Series<int> series(primes);
  int *backup = nullptr;
  CHECK(cudaMalloc(&backup, bytes));
  series.emit(backup); // BUG
  std::vector<int> echo(primes.size());
  CHECK(cudaMemcpy(echo.data(), backup, bytes, cudaMemcpyDeviceToHost)); // BUG
  CHECK(cudaFree(backup));
  return echo == primes ? 0 : 1;
}
