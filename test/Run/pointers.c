// Each pointer is placed in its allocation as that was at the launch. The core's
// access goes to 3140 bytes past Out.
//
// RUN: rm -rf %t && mkdir %t && cd %t && %{stand-in}
// RUN: %{cc} %s libcuda.so.1 -o program
// RUN: for case in OWN SLICE FREED REUSED FULL; do \
// RUN:   not %{run} ./program $case 2>&1 | FileCheck %s --check-prefix=$case || exit 1; done

#include "launch.h"
#include <string.h>

#define ALLOCATE(Address, Size) \
  (placeNextAt(Address), cuMemAlloc(&(CUdeviceptr){0}, Size))

int main(int Argc, char **Argv) {
  if (strcmp(Argv[1], "OWN") == 0) {
    ALLOCATE(In, 6272);
    ALLOCATE(Out, 6280);
    // OWN: the address is 3140 bytes into an allocation of 6280
    // OWN-NEXT: argument 1 (float const*): at the start of an allocation of 6272, aligned to 256{{$}}
    // OWN-NEXT: argument 3 (float*): at the start of an allocation of 6280, aligned to 256 <- likely base
    // OWN-NEXT: allocated
    // OWN-NEXT: from 'main' at {{.*}}pointers.c:[[@LINE-5]]:
    // OWN-NEXT: argument 6 (Channel const*): 0x7fd75fe03400, in no known allocation{{$}}
  }
  if (strcmp(Argv[1], "SLICE") == 0) {
    ALLOCATE(In, 64064);
    // SLICE: argument 1 {{.*}} at the start of an allocation of 64064, aligned to 256{{$}}
    // SLICE-NEXT: argument 3 {{.*}} 6656 bytes into an allocation of 64064, aligned to 256 <- likely base
  }
  if (strcmp(Argv[1], "FREED") == 0) {
    ALLOCATE(Out, 6280);
    cuMemFree(Out);
    // FREED: argument 3 {{.*}} a freed allocation of 6280
    // FREED: freed
    // FREED-NEXT: from 'main' at {{.*}}pointers.c:[[@LINE-3]]:
  }
  if (strcmp(Argv[1], "REUSED") == 0) {
    for (int Count = 0; Count < 70000; ++Count) {
      ALLOCATE(Out, 4000);
      cuMemFree(Out);
    }
    ALLOCATE(Out, 5000);
    // REUSED: argument 3 {{.*}} of an allocation of 5000
    // REUSED-NOT: journal full
  }
  if (strcmp(Argv[1], "FULL") == 0) {
    for (int Count = 0; Count < 65536 + 6; ++Count)
      cuMemAlloc(&(CUdeviceptr){0}, 1);
    // With the one below, 7 are too many.
    // FULL: note: 7 allocations found the journal full
  }
  LAUNCH(BadStride);
  cuMemFree(Out);
  ALLOCATE(Out, 512);
  return fault();
}
