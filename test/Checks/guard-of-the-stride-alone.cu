// The same test is complete where all callers pass the start of an allocation.
// XFAIL: *
// RUN: not cuplumb check %s --

template <typename T>
__global__ void firstOfRows(const float *rows, int length, float *out) { *out = ((const T *)(rows + blockIdx.x * length))->x; }

void launch(const float *anyView, int length, float *out) {
  if (length % 4 == 0)
    firstOfRows<float4><<<8, 1>>>(anyView, length, out);
  else
    firstOfRows<float1><<<8, 1>>>(anyView, length, out);
}
