// Each wrapper of the portability layer uses the kind that matches its callers' pointers.
#include <cuda_runtime.h>
#include <vector>

#define RT(name) cuda##name
#define RT_TRY(name, args)          \
  if (RT(name) args != RT(Success)) \
  return -1

int port_acquire(void **handle, size_t bytes) {
  RT_TRY(Malloc, (handle, bytes));
  return 0;
}

int port_put(const void *from, void *to, size_t bytes) {
  RT_TRY(MemcpyAsync, (to, from, bytes, RT(MemcpyHostToDevice), 0));
  return 0;
}

int port_get(const void *from, void *to, size_t bytes) {
  RT_TRY(MemcpyAsync, (to, from, bytes, RT(MemcpyDeviceToHost), 0));
  return 0;
}

int port_finish(void *handle) {
  RT_TRY(StreamSynchronize, (0));
  RT_TRY(Free, (handle));
  return 0;
}

int main() {
  std::vector<double> sent(256, 2.5), received(256, 0.0);
  const size_t bytes = sent.size() * sizeof(double);
  void *block = nullptr;
  if (port_acquire(&block, bytes))
    return 1;
  if (port_put(sent.data(), block, bytes))
    return 1;
  if (port_get(block, received.data(), bytes))
    return 1;
  if (port_finish(block))
    return 1;
  return sent == received ? 0 : 1;
}
