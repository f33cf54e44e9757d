// Linked to the driver, it launches with its arguments packed into one buffer.

#include <cuda.h>

static const char Code[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                           ".entry clear(.param .u64 To) {\n"
                           "  .reg .u64 At;\n"
                           "  ld.param.u64 At, [To];\n"
                           "  st.global.u64 [At], 0;\n"
                           "}\n";

int main(void) {
  CUcontext Context;
  CUmodule Module;
  CUfunction Clear;
  CUdeviceptr Data;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&Context, 0);
  cuCtxSetCurrent(Context);
  cuModuleLoadData(&Module, Code);
  cuModuleGetFunction(&Clear, Module, "clear");
  cuMemAlloc(&Data, 100); // driver: allocated
  Data += 12;
  size_t Size = sizeof(Data);
  void *Extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &Data,
                   CU_LAUNCH_PARAM_BUFFER_SIZE, &Size, CU_LAUNCH_PARAM_END};
  cuLaunchKernel(Clear, 1, 1, 1, 1, 1, 1, 0, 0, 0, Extra); // driver: launch
  return cuCtxSynchronize() != CUDA_SUCCESS;
}
