// The launch that cores/batch_norm.core comes from, for the stand-in driver.

#include "stand_in.h"

static struct Kernel BatchNorm = {"_Z9batchNormPKfiPfiiPK7Channeli",
                                  /*IsKernelHandle=*/1,
                                  7,
                                  {0, 8, 16, 24, 28, 32, 40},
                                  {8, 4, 8, 4, 4, 8, 4}};

static CUdeviceptr In = 0x7fd75fe00000, Out = 0x7fd75fe01a00,
                   Channels = 0x7fd75fe03400;
static int Area = 784, ChannelCount = 96;

/// The one that faulted had this for its OutStride.
enum { BadStride = 785 };

#define ARGUMENTS(Stride) \
  (void *[]) { &In, &Area, &Out, &(int){Stride}, &Area, &Channels, &ChannelCount }

#define LAUNCH_WITH(Function, Stride, Stream)                       \
  Function((CUfunction) & BatchNorm, 2, 1, 1, 256, 1, 1, 0, Stream, \
           ARGUMENTS(Stride), 0)
#define LAUNCH(Stride) LAUNCH_WITH(cuLaunchKernel, Stride, 0)

static inline int fault(void) {
  faultAtNextWait();
  return cuCtxSynchronize();
}
