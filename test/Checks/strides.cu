// What shows that a stride can be any number, and what does not.
// RUN: not cuplumb check --checks=-cuplumb-byte-cast %s -- -std=c++17 | FileCheck %s --implicit-check-not=warning:

#include <cuda/std/mdspan>

using Matrix = cuda::std::mdspan<const float, cuda::std::dextents<unsigned, 2>>;

__global__ void extentOfAView(Matrix m, float *out) {
  unsigned length = m.extent(1), k = 0;
  const float *row = m.data_handle() + threadIdx.x * length;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}} [cuplumb-misaligned-access]
  for (; k + 3 < length; k += 4)
    *out += ((const float4 *)(row + k))->x;
  for (; k < length; ++k)
    *out += row[k];
}

struct Column {
  long offset;
  unsigned count;
  bool isReal;
};

float anotherMemberOfTheRecord(const char *bytes, const Column *columns, int n) {
  float sum = 0;
  for (const Column *c = columns; c != columns + n; ++c) {
    for (unsigned i = c->count / 4 * 4; i < c->count && !c->isReal; ++i)
      sum += bytes[c->offset + i];
    if (c->isReal)
      sum += *(const float *)(bytes + c->offset);
  }
  return sum;
}

__global__ void oneSpecialLength(const float *rows, int length, float *out) {
  if (length == 1)
    *out = rows[threadIdx.x];
  else
    *out = ((const float4 *)(rows + threadIdx.x * length))->x;
}

struct Records {
  int *words;
  void refresh();
};
long oddRecordsBehindAnyBase(Records &all, const int *which, int n) {
  all.refresh();
  long sum = 0;
  for (int i = 0; i < n; ++i) {
    sum += *(long *)(all.words + 10 * which[i] + 1);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuplumb-misaligned-access]
    sum += *(long *)(all.words + 11 * which[i] + 1);
  }
  return sum;
}
