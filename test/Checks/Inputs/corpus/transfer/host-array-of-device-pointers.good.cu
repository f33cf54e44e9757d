// The pointer table and the descriptor live on the host while their pointees live on the device, so copying pointer-sized values by address is intended.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                   \
  do {                                                \
    cudaError_t status_ = (call);                     \
    if (status_ != cudaSuccess) {                     \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, \
                   cudaGetErrorString(status_));      \
      std::exit(1);                                   \
    }                                                 \
  } while (0)

struct Bundle {
  int **rows;
  int height;
};

__global__ void label(const Bundle *bundle) {
  for (int r = 0; r < bundle->height; ++r)
    bundle->rows[r][threadIdx.x] = 100 * r + threadIdx.x;
}

int main() {
  const int height = 3, width = 8;
  int *d_rows[height];
  for (int r = 0; r < height; ++r)
    CHECK(cudaMalloc(&d_rows[r], width * sizeof(int)));
  int **table = nullptr;
  CHECK(cudaMalloc(&table, height * sizeof(int *)));
  CHECK(cudaMemcpy(table, d_rows, height * sizeof(d_rows[0]), cudaMemcpyHostToDevice));

  Bundle *bundle = nullptr;
  CHECK(cudaMalloc(&bundle, sizeof(Bundle)));
  CHECK(cudaMemcpy(&bundle->rows, &table, sizeof(table), cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(&bundle->height, &height, sizeof(height), cudaMemcpyHostToDevice));
  label<<<1, width>>>(bundle);
  CHECK(cudaGetLastError());

  int *fetched = nullptr, corner = 0;
  CHECK(cudaMemcpy(&fetched, &table[2], sizeof(fetched), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(&corner, &fetched[width - 1], sizeof(corner), cudaMemcpyDeviceToHost));
  for (int r = 0; r < height; ++r)
    CHECK(cudaFree(d_rows[r]));
  CHECK(cudaFree(table));
  CHECK(cudaFree(bundle));
  return corner == 207 ? 0 : 1;
}
