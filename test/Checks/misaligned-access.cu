// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cassert>
#include <cstdint>

__device__ float4 constantOffset(float4 *p) {
  return *(float4 *)((float *)p + 1);
  // CHECK: :[[@LINE-1]]:11: warning: address in 'p' is read as 'float4', which requires 16, but is 4 bytes past a multiple of 16 [cuplumb-misaligned-access]
  // CHECK: :[[@LINE-3]]:42: note: 'p' comes from a caller that is not in view
}

__global__ void someThread(float4 *p) {
  *(float2 *)((float *)p + threadIdx.x) = float2{};
  // CHECK: :[[@LINE-1]]:4: warning: address in 'p' is written as 'float2', which requires 8, but is 4 bytes past a multiple of 8 when 'threadIdx.x' is 1 [cuplumb-misaligned-access]
}

__global__ void paddedByOne(float4 *out) {
  __shared__ __align__(16) float tile[32][33];
  *out = *(float4 *)&tile[threadIdx.y][4 * threadIdx.x];
  // CHECK: :[[@LINE-1]]:11: warning: address in 'tile' is read as 'float4', which requires 16, but is 4 bytes past a multiple of 16 when {{.*}} [cuplumb-misaligned-access]
}

__global__ void narrowSectionFirst(int n) {
  extern __shared__ __align__(16) char sections[];
  short *tags = (short *)sections;
  float *weights = (float *)(tags + n);
  // CHECK: :[[@LINE-1]]:20: warning: address in 'sections' is written as 'float', which requires 4, but is 2 bytes past a multiple of 4 when {{.*}} [cuplumb-misaligned-access]
  // CHECK: :[[@LINE+4]]:3: note: written here
  // CHECK: :[[@LINE+2]]:3: note: a section of narrower elements, used here, comes first
  // CHECK: :[[@LINE-6]]:40: note: 'sections' is declared here
  tags[threadIdx.x] = 0;
  weights[threadIdx.x] = 0;
}

__global__ void sizedByBlock() {
  extern __shared__ __align__(16) char shared[];
  int *counts = (int *)shared;
  double *sums = (double *)(counts + blockDim.x);
  // CHECK: :[[@LINE-1]]:18: warning: address in 'shared' is written as 'double', which requires 8, but is 4 bytes past a multiple of 8 when {{.*}} [cuplumb-misaligned-access]
  counts[threadIdx.x] = 0;
  sums[threadIdx.x] = 0;
}

__global__ void roundedTooLittle(int bytes) {
  extern __shared__ __align__(16) char shared[];
  ((float4 *)(shared + (bytes + 7) / 8 * 8))[threadIdx.x] = float4{};
  // CHECK: :[[@LINE-1]]:4: warning: address in 'shared' is written as 'float4', which requires 16, but is 8 bytes past a multiple of 16 when {{.*}} [cuplumb-misaligned-access]
}

__global__ void fillBoth(int *counts, double *sums) { counts[threadIdx.x] = sums[threadIdx.x] = 0; }
void carvedWorkspace(int n) {
  char *workspace;
  cudaMalloc(&workspace, n * sizeof(int) + n * sizeof(double));
  fillBoth<<<1, n>>>((int *)workspace, (double *)(workspace + n * sizeof(int)));
  // CHECK: :[[@LINE-1]]:40: warning: address in 'workspace' is written as 'double', which requires 8, but is 4 bytes past a multiple of 8 when {{.*}} [cuplumb-misaligned-access]
}

__global__ void rowsWithScalarTail(const float *rows, int length, float *out) {
  const float *row = rows + blockIdx.x * length;
  float sum = 0;
  for (int i = 0; i < length / 4; ++i)
    sum += ((const float4 *)row)[i].x;
  // CHECK: :[[@LINE-1]]:13: warning: address in 'rows' is read as 'float4', which requires 16, but is 4 bytes past a multiple of 16 when {{.*}} [cuplumb-misaligned-access]
  // CHECK: :[[@LINE+4]]:12: note: this handles a length that is no multiple of 4
  // CHECK: :[[@LINE-6]]:27: note: the offset is added here
  // CHECK: :[[@LINE-8]]:49: note: 'rows' comes from a caller that is not in view
  for (int i = length / 4 * 4; i < length; ++i)
    sum += row[i];
  out[blockIdx.x] = sum;
}

__global__ void rowsWithRemainderTest(const double *rows, int length, double *out) {
  const double *row = rows + blockIdx.x * length;
  if (threadIdx.x < length / 2)
    out[threadIdx.x] = ((const double2 *)row)[threadIdx.x].y;
  // CHECK: :[[@LINE-1]]:25: warning: address in 'rows' is read as 'double2', which requires 16, but is 8 bytes past a multiple of 16 when {{.*}} [cuplumb-misaligned-access]
  if (length % 2)
    out[0] = row[length - 1];
}

__global__ void windowAtAnyColumn(const uchar4 *image, int *out) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  out[column] = *(const int *)((const unsigned char *)image + column);
  // CHECK: :[[@LINE-1]]:18: warning: address in 'image' is read as 'int', which requires 4, but is 1 byte past a multiple of 4 when {{.*}} [cuplumb-misaligned-access]
}

__global__ void stringsAtAnyByte(const char *text, const int *starts, unsigned *out) {
  int begin = starts[threadIdx.x], length = starts[threadIdx.x + 1] - begin, i = 0;
  unsigned hash = 0;
  for (; i + 4 <= length; i += 4)
    hash += *(const unsigned *)(text + begin + i);
  // CHECK: :[[@LINE-1]]:14: warning: address in 'text' is read as 'unsigned int', which requires 4, but is 1 byte past a multiple of 4 when {{.*}} [cuplumb-misaligned-access]
  for (; i < length; ++i)
    hash += text[begin + i];
  out[threadIdx.x] = hash;
}

__device__ float2 loadPair(const float *p) {
  return *(const float2 *)p;
  // CHECK: :[[@LINE-1]]:11: warning: address in 'y' is read as 'float2', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
  // CHECK: :[[@LINE+3]]:64: note: passed to 'loadPair' as 'const float *' here
}
__device__ float2 goodCaller(const float2 *p) { return loadPair(&p->x); }
__device__ float2 badCaller(const float2 *p) { return loadPair(&p->y); }

__device__ float4 asserting(const float *p) {
  assert((uintptr_t)p % 16 == 0);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'z' reaches an assertion that requires 16, but is 8 bytes past a multiple of 16 [cuplumb-misaligned-access]
  // CHECK: :[[@LINE+3]]:71: note: passed to 'asserting' as 'const float *' here
  return *(const float4 *)p;
}
__device__ float4 breaksAssertion(const float4 *p) { return asserting(&p->z); }

__device__ float assuming(const float *p) {
  return *(const float *)__builtin_assume_aligned(p, 16);
  // CHECK: :[[@LINE-1]]:26: warning: address in 'y' reaches an assumption that requires 16, but is 4 bytes past a multiple of 16 [cuplumb-misaligned-access]
}
__device__ float breaksAssumption(const float4 *p) { return assuming(&p->y); }

__global__ void readOnlyLoad(const int4 *p, int2 *out) {
  *out = __ldg((const int2 *)&p->y);
  // CHECK: :[[@LINE-1]]:16: warning: address in 'y' is read as 'int2', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

__global__ void wideAtomic(int4 *p) {
  atomicAdd((unsigned long long *)&p->y, 1);
  // CHECK: :[[@LINE-1]]:13: warning: address in 'y' is read as 'unsigned long long', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

// Correct code.

__global__ void paddedByFour(float4 *out) {
  __shared__ __align__(16) float tile[32][36];
  *out = *(float4 *)&tile[threadIdx.y][4 * threadIdx.x];
}

__global__ void swizzled(float4 *out) {
  __shared__ __align__(16) float tile[32][32];
  *out = *(float4 *)&tile[threadIdx.y][(4 * threadIdx.x) ^ ((threadIdx.y & 7) << 2)];
}

__global__ void evenThreadsOnly(float4 *p) {
  if (threadIdx.x % 2 == 0)
    *(float2 *)((float *)p + threadIdx.x) = float2{};
}

__global__ void widestSectionFirst(int n) {
  extern __shared__ __align__(16) char shared[];
  float *weights = (float *)shared;
  short *tags = (short *)(weights + n);
  tags[threadIdx.x] = weights[threadIdx.x];
}

__global__ void roundedEnough(int bytes) {
  extern __shared__ __align__(16) char shared[];
  ((float4 *)(shared + (bytes + 15) / 16 * 16))[threadIdx.x] = float4{};
}

__global__ void sizedByEvenBlock() {
  extern __shared__ __align__(16) char shared[];
  int *counts = (int *)shared;
  counts[threadIdx.x] = ((double *)(counts + blockDim.x))[threadIdx.x];
}
void launchEvenBlock() { sizedByEvenBlock<<<1, 64, 768>>>(); }

__global__ void rowsWithoutTail(const float *rows, int length, float4 *out) {
  if (threadIdx.x < length / 4)
    out[threadIdx.x] = ((const float4 *)(rows + blockIdx.x * length))[threadIdx.x];
}

__global__ void oneRowWithTail(const float *row, int length, float *out) {
  for (int i = 0; i < length / 4; ++i)
    *out += ((const float4 *)row)[i].x;
  for (int i = length / 4 * 4; i < length; ++i)
    *out += row[i];
}

__global__ void clearSlice(double *p) { p[threadIdx.x] = 0; }
void slicesOnFixedBoundaries(int slices) {
  char *workspace;
  cudaMalloc(&workspace, slices * 4096);
  for (int i = 0; i < slices; ++i)
    clearSlice<<<1, 32>>>((double *)(workspace + i * 4096));
}

__global__ void recordFromTheData(const float4 *table, const int *picks, float4 *out) {
  const float *values = &table->x;
  out[0] = *(const float4 *)(values + picks[threadIdx.x]);
  out[1] = *(const float4 *)(values + 12 * picks[threadIdx.x]);
  out[2] = *(const float4 *)(values + 3 * picks[threadIdx.x]);
  // CHECK: :[[@LINE-1]]:13: warning: address in 'x' is read as 'float4', which requires 16, but is 12 bytes past a multiple of 16 when an offset is 1 [cuplumb-misaligned-access]
}

// What the analysis forgets is no input that could be anything.
__global__ void offsetsItForgot(const float4 *table, float4 *out) {
  int offsets[32];
  for (int i = 0; i < 32; ++i)
    offsets[i] = 4 * i;
  out[0] = *(const float4 *)(&table->x + 3 * offsets[threadIdx.x]);
}

// A member that only steps over its own elements was never rounded.
class Walker {
public:
  __device__ void clearAndSkip(int n) {
    asm volatile("st.v2.b32 [%0], {0, 0};" ::"l"(at));
    at += n;
  }

private:
  const float *at;
};

// The lengths may be odd, but the element sizes beside them are not shown to be.
void layOut(const size_t *lengths, const size_t *sizes, int n, short **parts, int *seen) {
  void *all;
  cudaMalloc(&all, 1 << 20);
  char *next = (char *)all;
  for (int i = 0; i < n; ++i) {
    if (lengths[i] % 2 != 0)
      seen[i] = 1;
    parts[i] = (short *)next; // NOLINT(cuplumb-byte-cast)
    next += lengths[i] * sizes[i];
  }
}

__global__ void sectionsOfOneCount(int n) {
  extern __shared__ __align__(16) char sections[];
  double *x = (double *)sections;
  int *pivots = (int *)(x + n);
  double *band = (double *)(pivots + n);
  // CHECK: :[[@LINE-1]]:18: warning: address in 'sections' is written as 'double', which requires 8, but is 4 bytes past a multiple of 8
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    x[i] = pivots[i] = 0;
  band[threadIdx.x] = 0;
}

__global__ void narrowSectionsOfOneCountInPairs(int n) {
  extern __shared__ __align__(16) char sections[];
  int *rows = (int *)sections, *columns = rows + n;
  double *values = (double *)(columns + n);
  values[threadIdx.x] = rows[threadIdx.x] = columns[threadIdx.x] = 0;
}

static __global__ void clearsShare(unsigned *words, long count, long rank, long ranks) {
  for (long i = count * rank / ranks + 4 * threadIdx.x; i < count * (rank + 1) / ranks; i += 1024)
    *(uint4 *)(words + i) = {};
}
void assertedForTheWideCases(unsigned *words, long count, long rank, long ranks, int type) {
  if (type == 1 || type == 2)
    assert(count % (4 * ranks) == 0);
  if (type == 1)
    clearsShare<<<1, 256>>>(words, count, rank, ranks);
}
