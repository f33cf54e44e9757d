#include <cstdlib>
#include <cuda.h>

template <typename T>
class Stress {
  int *faults;

public:
  Stress() { cuMemAllocHost((void **)&faults, sizeof(int)); }
  ~Stress() { cuMemFreeHost(faults); }
  int count() const { return *faults; }
};

int burn() {
  auto *test = new Stress<float>;
  return test->count();
}
