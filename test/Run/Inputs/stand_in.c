// A stand-in for libcuda.so.1. It runs nothing.

#define __CUDA_API_VERSION_INTERNAL
#include "stand_in.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static CUdeviceptr Next = 0x700000000000;
static int WillFault;
static CUstream Capturing;
static CUgraph Captured;

void placeNextAt(CUdeviceptr Address) { Next = Address; }
void faultAtNextWait(void) { WillFault = 1; }

static void *newHandle(void) { return malloc(1); }

static void writeCore(const char *Source, const char *Pattern) {
  char Path[4096];
  const char *Process = strstr(Pattern, "%p");
  if (Process)
    snprintf(Path, sizeof(Path), "%.*s%d%s", (int)(Process - Pattern), Pattern,
             getpid(), Process + 2);
  FILE *From = fopen(Source, "r"), *To = fopen(Process ? Path : Pattern, "w");
  if (!To)
    return;
  for (int Byte; (Byte = getc(From)) != EOF;)
    putc(Byte, To);
  fclose(To);
  abort();
}

static CUresult finish(void) {
  const char *Core = getenv("STAND_IN_CORE"),
             *Switch = getenv("CUDA_ENABLE_COREDUMP_ON_EXCEPTION");
  if (WillFault && Core && Switch && strcmp(Switch, "1") == 0)
    writeCore(Core, getenv("CUDA_COREDUMP_FILE"));
  return WillFault ? CUDA_ERROR_MISALIGNED_ADDRESS : CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) { return finish(); }
CUresult cuStreamSynchronize(CUstream Stream) { return finish(); }

CUresult cuCtxGetCurrent(CUcontext *Context) {
  *Context = (CUcontext)&Next;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc_v2(CUdeviceptr *Address, size_t Size) {
  *Address = __atomic_fetch_add(&Next, (Size + 511) / 512 * 512, 0);
  return CUDA_SUCCESS;
}

CUresult cuMemFree_v2(CUdeviceptr Address) { return CUDA_SUCCESS; }
CUresult cuModuleUnload(CUmodule Module) { return CUDA_SUCCESS; }

static CUresult nameOf(struct Kernel *K, int AsKernel, const char **Name) {
  if (K->IsKernelHandle != AsKernel)
    return CUDA_ERROR_INVALID_HANDLE;
  *Name = K->Name;
  return CUDA_SUCCESS;
}

static CUresult parameterOf(struct Kernel *K, int AsKernel, size_t Index,
                            size_t *Offset, size_t *Size) {
  if (K->IsKernelHandle != AsKernel)
    return CUDA_ERROR_INVALID_HANDLE;
  if (Index >= K->Count)
    return CUDA_ERROR_INVALID_VALUE;
  *Offset = K->Offsets[Index];
  *Size = K->Sizes[Index];
  return CUDA_SUCCESS;
}

CUresult cuFuncGetName(const char **Name, CUfunction F) {
  return nameOf((struct Kernel *)F, 0, Name);
}
CUresult cuKernelGetName(const char **Name, CUkernel K) {
  return nameOf((struct Kernel *)K, 1, Name);
}
CUresult cuFuncGetParamInfo(CUfunction F, size_t Index, size_t *Offset,
                            size_t *Size) {
  return parameterOf((struct Kernel *)F, 0, Index, Offset, Size);
}
CUresult cuKernelGetParamInfo(CUkernel K, size_t Index, size_t *Offset,
                              size_t *Size) {
  return parameterOf((struct Kernel *)K, 1, Index, Offset, Size);
}

CUresult cuLaunchKernel(CUfunction F, unsigned GridX, unsigned GridY,
                        unsigned GridZ, unsigned BlockX, unsigned BlockY,
                        unsigned BlockZ, unsigned Shared, CUstream Stream,
                        void **Arguments, void **Extra) {
  return !Arguments == !Extra || Shared != 0 ? CUDA_ERROR_INVALID_VALUE
                                             : CUDA_SUCCESS;
}

CUresult cuLaunchKernelEx_ptsz(const CUlaunchConfig *Configuration,
                               CUfunction F, void **Arguments, void **Extra) {
  return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture_v2(CUstream Stream, CUstreamCaptureMode Mode) {
  Capturing = Stream;
  Captured = newHandle();
  return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream Stream, CUgraph *Graph) {
  Capturing = NULL;
  *Graph = Captured;
  return CUDA_SUCCESS;
}

CUresult cuStreamGetCaptureInfo_v2(CUstream Stream,
                                   CUstreamCaptureStatus *Status,
                                   cuuint64_t *Number, CUgraph *Graph,
                                   const CUgraphNode **Nodes, size_t *Count) {
  *Status = Stream == Capturing ? CU_STREAM_CAPTURE_STATUS_ACTIVE
                                : CU_STREAM_CAPTURE_STATUS_NONE;
  if (Stream == Capturing)
    *Graph = Captured;
  return CUDA_SUCCESS;
}

CUresult cuGraphAddNode_v2(CUgraphNode *Node, CUgraph Graph,
                           const CUgraphNode *After,
                           const CUgraphEdgeData *Edges, size_t Count,
                           CUgraphNodeParams *Parameters) {
  return CUDA_SUCCESS;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *Executable, CUgraph Graph,
                                     unsigned long long Flags) {
  *Executable = newHandle();
  return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec Executable, CUstream Stream) {
  return CUDA_SUCCESS;
}

/// A later version's function of the same name, which must stay unwrapped.
static CUresult futureLaunch(void) { return CUDA_ERROR_NOT_SUPPORTED; }

CUresult cuGetProcAddress_v2(const char *Name, void **Function, int Version,
                             cuuint64_t Flags,
                             CUdriverProcAddressQueryResult *Status) {
  if (Version > CUDA_VERSION)
    *Function = futureLaunch;
  else if (strcmp(Name, "cuLaunchKernel") == 0)
    *Function = cuLaunchKernel;
  else if (strcmp(Name, "cuLaunchKernelEx") == 0)
    *Function = cuLaunchKernelEx_ptsz;
  else
    return CUDA_ERROR_NOT_FOUND;
  return CUDA_SUCCESS;
}
