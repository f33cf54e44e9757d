// RUN: not cuplumb check %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <iterator>
#include <typeinfo>
#include <vector>

void elementCount(const float *in, size_t n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  cudaMemcpy(p, in, n, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' takes bytes, but is given a count of 'float' elements of 4 bytes each [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-3]]:3: note: the destination is allocated here
}

void sizeOfVector(double *out, const std::vector<double> &in) {
  cudaMemcpy(out, in.data(), in.size(), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' takes bytes, but is given a count of 'double' elements of 8 bytes each [cuplumb-memcpy-size]
}

void elementCountInMemset(size_t n) {
  int *p;
  cudaMalloc(&p, n * sizeof(int));
  cudaMemset(p, 0, n);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemset' takes bytes, but is given a count of 'int' elements of 4 bytes each [cuplumb-memcpy-size]
}

void sizeofPointer(float *out, const float *in) {
  cudaMemcpy(out, in, sizeof(in), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is the size of 'const float *', but the destination 'out' holds 'float' [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-2]]:23: note: the size is taken here
}

void sizeofContainer(int *out, const std::vector<int> &in) {
  cudaMemcpy(out, in.data(), sizeof(in), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is the size of 'std::vector<int>', but the source 'in' holds 'int' [cuplumb-memcpy-size]
}

void moreThanTheDestination(const int *in) {
  int result[4];
  cudaMemcpy(result, in, 8 * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 32 bytes, but the destination 'result' has room for 16 [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-3]]:7: note: the destination is declared here
}

void widerTypeInSizeof(float *out, size_t n) {
  std::vector<float> in(n, 1);
  cudaMemcpy(out, in.data(), n * sizeof(double), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given more bytes than the source 'in' has room for [cuplumb-memcpy-size]
}

void wholeSizeAtOffset(const char *in) {
  char *p;
  cudaMalloc(&p, 64);
  cudaMemcpy(p + 16, in, 64, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given 64 bytes, but the destination 'p' has room for 48 [cuplumb-memcpy-size]
}

__constant__ float weights[8];
void moreThanTheSymbol(const float *in) {
  cudaMemcpyToSymbol(weights, in, 9 * sizeof(float));
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpyToSymbol' is given 36 bytes, but the destination 'weights' has room for 32 [cuplumb-memcpy-size]
}

void emptyVector(const int *in, size_t n) {
  std::vector<int> result;
  cudaMemcpy(result.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: the destination 'result' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
  // CHECK: :[[@LINE-3]]:20: note: the destination is allocated here
}

void onlyReserved(const int *in, size_t n) {
  std::vector<int> result;
  result.reserve(n);
  cudaMemcpy(result.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: the destination 'result' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
}

void outOfClearedVector(int *out, std::vector<int> &in) {
  in.clear();
  cudaMemcpy(out, in.data(), 16, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the source 'in' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
}

// Correct code.

void countOfBytes(const char *in, size_t n) {
  char *p;
  cudaMalloc(&p, n);
  cudaMemcpy(p, in, n, cudaMemcpyHostToDevice);
}

void sizeAlreadyInBytes(const float *in, size_t bytes) {
  float *p;
  cudaMalloc(&p, bytes);
  cudaMemcpy(p, in, bytes, cudaMemcpyHostToDevice);
}

void partOfTheBuffer(const float *in, size_t n) {
  float *p;
  cudaMalloc(&p, 2 * n * sizeof(float));
  cudaMemcpy(p + n, in, n * sizeof(float), cudaMemcpyHostToDevice);
}

void pointerItselfIsCopied(float **slot, float *p) { cudaMemcpy(slot, &p, sizeof(p), cudaMemcpyHostToDevice); }

void resizedFirst(const int *in, size_t n) {
  std::vector<int> result;
  result.resize(n);
  cudaMemcpy(result.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
}

void filledInLoop(int *out, int n) {
  std::vector<int> in;
  for (int i = 0; i < n; ++i)
    in.push_back(i);
  cudaMemcpy(out, in.data(), n * sizeof(int), cudaMemcpyHostToDevice);
}

void grow(std::vector<int> &);
void filledElsewhere(int *out) {
  std::vector<int> in;
  grow(in);
  cudaMemcpy(out, in.data(), 16, cudaMemcpyHostToDevice);
}

void runsOnOverMembers(float *out) {
  float3 point = {1, 2, 3};
  cudaMemcpy(out, &point.x, sizeof point, cudaMemcpyHostToDevice);
}

void pitches(float *out, int width, int height) {
  float *image, *rows = new float[width * height];
  size_t pitch, row = width * sizeof(float);
  cudaMallocPitch(&image, &pitch, row, height);
  cudaMemcpy2D(image, pitch, rows, row, row, height, cudaMemcpyHostToDevice);
  cudaMemcpy2D(image, pitch, rows, row, sizeof(float), height, cudaMemcpyHostToDevice);
  cudaMemcpy2D(image, pitch, rows, row, width, height, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2D' takes bytes, but is given a count of 'float' elements of 4 bytes each [cuplumb-memcpy-size]
  cudaMemcpy2D(image, pitch, rows, width, row, height, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2D' is given rows of more bytes than the pitch of the source 'rows' [cuplumb-memcpy-size]
  cudaMemcpy2D(image, pitch, rows, pitch, row, height, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy2D' is given the pitch of another allocation for the source 'rows', whose rows have no padding [cuplumb-memcpy-size]
  float *padded = (float *)malloc(pitch * height);
  cudaMemcpy2D(padded, pitch, image, pitch, row, height, cudaMemcpyDeviceToHost);
  cudaMemcpy2D(out, pitch, image, pitch, row, height, cudaMemcpyDeviceToHost);
}

void oneOfMany(const float *in, int n) {
  float one;
  if (n == 1)
    cudaMemcpy(&one, in, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(new float[n], in, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(new float(n), in, n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given any number of elements, but the destination has room for one [cuplumb-memcpy-size]
}

template <typename T>
void branchOnTheType(const void *in) {
  T one;
  if (typeid(T) == typeid(double))
    cudaMemcpy(&one, in, sizeof(double), cudaMemcpyDeviceToHost);
  else if (typeid(one) != typeid(char))
    cudaMemcpy(&one, in, sizeof(float), cudaMemcpyDeviceToHost);
}
template void branchOnTheType<char>(const void *);
template void branchOnTheType<float>(const void *);
template void branchOnTheType<double>(const void *);

class Lists {
public:
  void prepare(const int *first, int n) {
    reserved.reserve(n);
    inserted.reserve(n);
    lent.reserve(n);
    std::copy(first, first + n, std::back_inserter(inserted));
  }
  std::vector<int> &forTheCaller() { return lent; }
  void upload(int *to, size_t bytes) {
    cudaMemcpy(to, inserted.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(to, lent.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(to, reserved.data(), bytes, cudaMemcpyHostToDevice);
    // CHECK: :[[@LINE-1]]:5: warning: the source 'reserved' of 'cudaMemcpy' is a vector without elements [cuplumb-memcpy-size]
  }

private:
  std::vector<int> reserved, inserted, lent;
};

static void uploadIfGiven(long *to, const long *ids, size_t n) {
  if (ids)
    cudaMemcpy(to, ids, n * sizeof(long), cudaMemcpyHostToDevice);
}
void emptyVectorStandsForNone(long *to, size_t n) {
  std::vector<long> none;
  uploadIfGiven(to, none.data(), n);
}

void paddedToLargeChunks(float *to, const float *from, size_t n) {
  size_t chunk = 1 << 20, padded = (n + chunk - 1) / chunk * chunk;
  cudaMemcpy(to, from, padded * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given a size that is rounded up
}

void roomForWholeWords(const void *from, size_t bytes) {
  std::vector<int> words(bytes / sizeof(int));
  cudaMemcpy(words.data(), from, bytes, cudaMemcpyDeviceToHost);
}

void sizeOfANarrowerType(double *to, const double *from, void *scratch, size_t n) {
  cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is in units of 'float', but the destination 'to' holds 'double'
  // CHECK: :[[@LINE-2]]:28: note: the size is taken here
  std::vector<float> weights(n);
  cudaMemcpy(scratch, weights.data(), weights.size() * sizeof(short), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is in units of 'short', but the source 'weights' holds 'float'
}

void narrowerUnitsThatFit(double *wide, const double *other, float *narrow, float2 *pairs, size_t n) {
  cudaMemcpy(wide, other, 2 * n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(wide, other, n * sizeof(char), cudaMemcpyHostToDevice);
  cudaMemcpy(pairs + n, pairs, n * sizeof(float), cudaMemcpyDeviceToDevice);
  double *staging;
  cudaMalloc(&staging, n * sizeof(double));
  cudaMemcpy(staging, narrow, n * sizeof(float), cudaMemcpyHostToDevice);
}

template <typename T>
struct Counted {
  Counted(size_t n) : count(n) { cudaMalloc(&data, count * sizeof(T)); }
  void clear() { cudaMemset(data, 0, count * sizeof(T)); }
  size_t count;
  T *data;
};
void *makeEither(bool isWide, size_t n) { return isWide ? (void *)new Counted<double>(n) : new Counted<float>(n); }
void clearEither(bool isWide, void *either) {
  if (!isWide)
    ((Counted<float> *)either)->clear();
  else
    ((Counted<double> *)either)->clear();
}

static __global__ void lengths(const float4 *in, float *out, int n) {
  if (int i = threadIdx.x; i < n)
    out[i] = in[i].x;
}
void sizeOfALane(const float4 *in, float *out, int n) {
  float4 *copy;
  cudaMalloc(&copy, n * sizeof(float));
  cudaMemcpy(copy, in, n * sizeof(float), cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:3: warning: the byte count of 'cudaMemcpy' is in units of 'float', but the destination 'copy' holds 'float4'
  lengths<<<1, 256>>>(copy, out, n);
}

void oneOfTwoRooms(const float *from, bool isDoubled, size_t n) {
  float *fits = isDoubled ? new float[2 * n] : new float[n];
  cudaMemcpy(fits, from, (isDoubled ? 2 * n : n) * sizeof(float), cudaMemcpyDeviceToHost);
  float *small = isDoubled ? new float[2 * n] : new float[n];
  cudaMemcpy(small, from, 2 * n * sizeof(float), cudaMemcpyDeviceToHost);
  // CHECK: :[[@LINE-1]]:3: warning: 'cudaMemcpy' is given more bytes than the destination has room for
}
