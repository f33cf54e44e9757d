// An upload helper casts a host pointer to a device address and calls the driver's device-to-device copy.
#include <cuda.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>

static void insist(CUresult result) {
  if (result == CUDA_SUCCESS)
    return;
  std::fprintf(stderr, "driver error %d\n", int(result));
  std::exit(1);
}

static void *obtain(size_t bytes) {
  CUdeviceptr address;
  insist(cuMemAlloc(&address, bytes));
  return (void *)address;
}

static void send(void *to, const void *from, size_t bytes) {
  insist(cuMemcpyDtoD((CUdeviceptr)to, (CUdeviceptr)from, bytes)); // BUG
}

static void receive(void *to, const void *from, size_t bytes) {
  insist(cuMemcpyDtoH(to, (CUdeviceptr)from, bytes));
}

int main() {
  CUdevice card;
  CUcontext context;
  insist(cuInit(0));
  insist(cuDeviceGet(&card, 0));
  insist(cuDevicePrimaryCtxRetain(&context, card));
  insist(cuCtxSetCurrent(context));
  char message[32] = "there and back", reply[32] = "";
  void *box = obtain(sizeof message);
  send(box, message, sizeof message); // BUG
  receive(reply, box, sizeof reply);
  insist(cuMemFree((CUdeviceptr)box));
  insist(cuDevicePrimaryCtxRelease(card));
  return std::memcmp(message, reply, sizeof reply) == 0 ? 0 : 1;
}
