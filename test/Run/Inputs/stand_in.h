// What a test may ask of the stand-in for the driver, beyond cuda.h.

#include <cuda.h>

/// A CUfunction or a CUkernel points to one of these.
struct Kernel {
  const char *Name;
  int IsKernelHandle;
  size_t Count;
  size_t Offsets[8], Sizes[8];
};

/// The next allocation gets this address.
void placeNextAt(CUdeviceptr Address);

/// The next wait fails as a real one does: if the environment asks for it, the
/// file that STAND_IN_CORE names becomes the core file, and the process aborts.
void faultAtNextWait(void);
