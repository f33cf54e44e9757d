// a solver cuts complex vectors after a run-time count of doubles in its constructor.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#define CK(x)                                          \
  do {                                                 \
    cudaError_t e_ = (x);                              \
    if (e_ != cudaSuccess) {                           \
      fprintf(stderr, "%s\n", cudaGetErrorString(e_)); \
      abort();                                         \
    }                                                  \
  } while (0)
__global__ void axpy(double2 *y, const double *w, int n) {
  int i = threadIdx.x;
  if (i < n)
    y[i] = make_double2(w[i], 0); // BUG
}
class Solver {
  double *pool_, *weights_;
  double2 *residual_;
  int n_;

public:
  explicit Solver(int n) : n_(n) {
    CK(cudaMalloc(&pool_, (3 * n + 1) * sizeof(double)));
    weights_ = pool_;
    residual_ = reinterpret_cast<double2 *>(pool_ + n); // BUG
  }
  ~Solver() { cudaFree(pool_); }
  void step() { axpy<<<1, 256>>>(residual_, weights_, n_); } // BUG
};
void solve(int n) {
  Solver s(n);
  s.step();
}
