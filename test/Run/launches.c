// The report names the very launch that faulted, however it reached the driver.
//
// RUN: rm -rf %t && mkdir %t && cd %t && %{stand-in}
// RUN: %{cc} %s libcuda.so.1 -o plain
// RUN: %{cc} -O2 -fomit-frame-pointer -fno-optimize-sibling-calls %s libcuda.so.1 -o optimised
// Decoding the access would take most of the time.
// RUN: ln -s /bin/false nvdisasm && PATH=%t:$PATH
// RUN: for case in MANY ALIKE WAITED DEEP DLSYM LOOKUP PACKED THREADS FORK CAPTURE NODE RELOADED LOST; do \
// RUN:   for program in plain optimised; do \
// RUN:     not %{run} ./$program $case 2>&1 | FileCheck %s --check-prefixes=CHECK,$case || exit 1; \
// RUN:   done; done
// CHECK: batch_norm.cu:43: error: misaligned address in kernel 'batchNorm' [cuplumb]

#include "launch.h"
#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FRAME __attribute__((noinline)) static

FRAME void launch(int Stride) { LAUNCH(Stride); }

// Two sites at one depth of the stack, and launches queued behind the fault.
FRAME void many(void) {
  for (int Count = 0; Count < 75; ++Count) {
    launch(Area);
    launch(Count == 2 ? BadStride : Area);
    // MANY-NOT: places fit
    // MANY: launched as <<<(2,1,1), (256,1,1)>>> by process {{[0-9]+}}, its launch 6
    // MANY-NEXT: from 'launch' at
    // MANY-NEXT: from 'many' at {{.*}}launches.c:[[@LINE-4]]:
    // MANY-NEXT: from 'main' at
    // MANY-NOT: from
  }
}

// The core's grid has the number 9, so no later launch fits.
FRAME void alike(void) {
  for (int Count = 0; Count < 75; ++Count) {
    LAUNCH(BadStride);
    LAUNCH(BadStride);
  }
  // ALIKE: launches from 2 places fit
  // ALIKE-NEXT: one of 5 alike
  // ALIKE-NEXT: from 'alike' at {{.*}}launches.c:[[@LINE-5]]:
  // ALIKE: one of 4 alike
  // ALIKE-NEXT: from 'alike' at {{.*}}launches.c:[[@LINE-6]]:
}

FRAME void waited(void) {
  CUstream First = (CUstream)0x100, Second = (CUstream)0x200;
  LAUNCH(BadStride);
  cuCtxSynchronize();
  LAUNCH_WITH(cuLaunchKernel, BadStride, First);
  LAUNCH_WITH(cuLaunchKernel, BadStride, Second);
  cuStreamSynchronize(Second);
  // WAITED-NOT: places fit
  // WAITED: from 'waited' at {{.*}}launches.c:[[@LINE-4]]:
}

// Frames of changing sizes can leave the stack pointer where it was.
FRAME void inner(size_t Size, int Stride) {
  void *volatile Room = memset(alloca(Size), 0, Size);
  launch(Stride);
}
FRAME void outer(size_t Size, int Stride) {
  void *volatile Room = memset(alloca(Size), 0, Size);
  inner(1024 - Size, Stride);
}
FRAME void deep(void) {
  outer(256, Area);
  outer(512, BadStride);
  // DEEP: from 'inner'
  // DEEP-NEXT: from 'outer'
  // DEEP-NEXT: from 'deep' at {{.*}}launches.c:[[@LINE-3]]:
}

FRAME void byDlsym(void) {
  void *Driver = dlopen("libcuda.so.1", RTLD_NOW);
  __typeof__(cuLaunchKernel) *Launch = dlsym(Driver, "cuLaunchKernel");
  LAUNCH_WITH(Launch, BadStride, 0);
  // DLSYM: from 'byDlsym' at {{.*}}launches.c:[[@LINE-1]]:
}

// As the runtime does. A function of a later version must be left alone.
FRAME void byLookUp(void) {
  void *Driver = dlopen("libcuda.so.1", RTLD_NOW);
  __typeof__(cuGetProcAddress) *LookUp = dlsym(Driver, "cuGetProcAddress_v2");
  __typeof__(cuLaunchKernelEx) *Launch;
  CUresult (*Future)(void);
  LookUp("cuLaunchKernel", (void **)&Future, CUDA_VERSION + 1000, 0, 0);
  LookUp("cuLaunchKernelEx", (void **)&Launch, CUDA_VERSION, 0, 0);
  CUlaunchConfig Shape = {2, 1, 1, 256, 1, 1};
  if (Future() == CUDA_ERROR_NOT_SUPPORTED)
    Launch(&Shape, (CUfunction)&BatchNorm, ARGUMENTS(BadStride), 0);
  // LOOKUP: from 'byLookUp' at {{.*}}launches.c:[[@LINE-1]]:
}

// The padding between parameters may hold anything.
FRAME void packed(void) {
  char Buffer[44];
  memset(Buffer, 0xee, sizeof(Buffer));
  void **Values = ARGUMENTS(BadStride);
  for (size_t I = 0; I < BatchNorm.Count; ++I)
    memcpy(Buffer + BatchNorm.Offsets[I], Values[I], BatchNorm.Sizes[I]);
  void *Extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, Buffer,
                   CU_LAUNCH_PARAM_BUFFER_SIZE, &(size_t){sizeof(Buffer)}, 0};
  BatchNorm.IsKernelHandle = 0;
  cuLaunchKernel((CUfunction)&BatchNorm, 2, 1, 1, 256, 1, 1, 0, 0, 0, Extra);
  // PACKED: from 'packed' at {{.*}}launches.c:[[@LINE-1]]:
}

FRAME void *worker(void *IsAtFault) {
  for (int Count = 0; Count < 2000; ++Count)
    launch(Area);
  if (IsAtFault)
    launch(BadStride);
  // THREADS: from 'worker' at {{.*}}launches.c:[[@LINE-1]]:
  return 0;
}
FRAME void threads(void) {
  pthread_t Threads[4];
  for (int I = 0; I < 4; ++I)
    pthread_create(&Threads[I], 0, worker, I == 2 ? Threads : 0);
  for (int I = 0; I < 4; ++I)
    pthread_join(Threads[I], 0);
}

// The child is reported while its parent lives, and from a journal of its own.
FRAME void forks(void) {
  launch(Area);
  if (fork() == 0) {
    launch(BadStride);
    // FORK: its launch 1
    // FORK: from 'forks' at {{.*}}launches.c:[[@LINE-2]]:
    return;
  }
  wait(0);
  _exit(write(2, "the parent ends\n", 16) < 0);
  // FORK: the parent ends
}

FRAME CUgraphExec captureOne(void) {
  CUstream Stream = (CUstream)0x100;
  CUgraph Graph;
  CUgraphExec Executable;
  cuStreamBeginCapture(Stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  LAUNCH_WITH(cuLaunchKernel, BadStride, Stream);
  cuStreamEndCapture(Stream, &Graph);
  cuGraphInstantiate(&Executable, Graph, 0);
  return Executable;
}
// A node outlasts more launches than the journal keeps.
FRAME void capture(void) {
  CUgraphExec Launched = captureOne();
  captureOne();
  for (int Count = 0; Count < 40000; ++Count)
    launch(Area);
  cuGraphLaunch(Launched, 0);
  // CAPTURE-NOT: places fit
  // CAPTURE: put into a graph as
  // CAPTURE-NEXT: from 'captureOne'
  // CAPTURE-NEXT: from 'capture' at {{.*}}launches.c:[[@LINE-8]]:
  // CAPTURE: the graph was launched
  // CAPTURE-NEXT: from 'capture' at {{.*}}launches.c:[[@LINE-6]]:
}

FRAME void node(void) {
  CUgraphNodeParams Node = {CU_GRAPH_NODE_TYPE_KERNEL};
  Node.kernel = (CUDA_KERNEL_NODE_PARAMS_v3){
      0, 2, 1, 1, 256, 1, 1, 0, ARGUMENTS(BadStride), 0, (CUkernel)&BatchNorm};
  cuGraphAddNode(&(CUgraphNode){0}, (CUgraph)0x300, 0, 0, 0, &Node);
  // NODE: put into a graph as
  // NODE-NEXT: from 'node' at {{.*}}launches.c:[[@LINE-2]]:
}

// One handle stands for two kernels in turn.
FRAME void reloaded(void) {
  const char *Name = BatchNorm.Name;
  BatchNorm.Name = "other";
  LAUNCH(BadStride);
  cuModuleUnload(0);
  BatchNorm.Name = Name;
  LAUNCH(BadStride);
  // RELOADED-NOT: places fit
  // RELOADED: from 'reloaded' at {{.*}}launches.c:[[@LINE-2]]:
}

// Another launch of the kernel is not blamed in its place.
FRAME void lost(void) {
  LAUNCH(BadStride);
  for (int Count = 0; Count < 40000; ++Count)
    launch(Area);
  // LOST: no recorded launch fits
  // LOST-NEXT: unfinished launches of process
  // LOST-NEXT: 'batchNorm' from 'launch'
}

int main(int Argc, char **Argv) {
  struct {
    const char *Name;
    void (*Run)(void);
  } Cases[] = {{"MANY", many}, {"ALIKE", alike}, {"WAITED", waited}, {"DEEP", deep}, {"DLSYM", byDlsym}, {"LOOKUP", byLookUp}, {"PACKED", packed}, {"THREADS", threads}, {"FORK", forks}, {"CAPTURE", capture}, {"NODE", node}, {"RELOADED", reloaded}, {"LOST", lost}};
  for (size_t I = 0; I < sizeof(Cases) / sizeof(*Cases); ++I)
    if (strcmp(Cases[I].Name, Argv[1]) == 0)
      Cases[I].Run();
  return fault();
}
