// Correct: the host loop runs only when the tag says managed, and the tag is set with the allocation.
#include <cstddef>
__global__ void setAll(float *p, float v) { p[threadIdx.x] = v; }
enum class Space { device,
                   managed };
template <class T>
class Array {
  size_t count;
  Space space;
  T *data;

public:
  void allocate(size_t n, Space s = Space::device) {
    count = n;
    space = s;
    if (space == Space::device)
      cudaMalloc((void **)&data, n * sizeof(T));
    else
      cudaMallocManaged((void **)&data, n * sizeof(T));
  }
  void set(T v) {
    if (space == Space::device)
      setAll<<<1, count>>>(data, v);
    else
      for (int i = 0; i < count; ++i)
        data[i] = v;
  }
};
struct Solver {
  Array<float> a;
  void reserve(int n);
  void step();
};
void Solver::reserve(int n) { a.allocate(n); }
void Solver::step() { a.set(0); }
