// The destructor of a class template frees pinned memory with free; objects are made with new and never deleted, so it is not instantiated.
#include <cstdlib>
#include <cuda.h>

template <typename T>
class Stress {
  int *faults;

public:
  Stress() { cuMemAllocHost((void **)&faults, sizeof(int)); }
  ~Stress() { free(faults); } // BUG
  int count() const { return *faults; }
};

int burn() {
  auto *test = new Stress<float>;
  return test->count();
}
