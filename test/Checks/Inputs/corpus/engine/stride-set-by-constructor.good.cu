// Correct: the only constructor makes the stride equal to the row's length, so the test of the length is enough.
class Rows {
  float *base;
  int length, stride;

public:
  Rows(float *p, int n) : base(p), length(n), stride(n) {}
  __device__ int size() const { return length; }
  __device__ float *row(int i) const { return base + i * stride; }
};
__global__ void sum(Rows rows, float *out) {
  const float *row = rows.row(blockIdx.x);
  if (rows.size() % 4 == 0) {
    for (int i = threadIdx.x; i < rows.size() / 4; i += blockDim.x) {
      float4 v = reinterpret_cast<const float4 *>(row)[i];
      atomicAdd(out, v.x + v.y + v.z + v.w);
    }
  } else {
    for (int i = threadIdx.x; i < rows.size(); i += blockDim.x)
      atomicAdd(out, row[i]);
  }
}
void run(Rows &rows, float *out) { sum<<<8, 32>>>(rows, out); }
