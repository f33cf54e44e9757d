// RUN: rm -rf %t && mkdir %t && cd %t && %{stand-in}
// RUN: %{cc} -shared -fPIC %s libcuda.so.1 -o extension.so
// RUN: for python in python3 $CUPLUMB_TEST_PYTHONS; do \
// RUN:   not %{run} $python %S/Inputs/script.py ./extension.so 2>&1 | FileCheck %s || exit 1; done

#include "launch.h"

int launch(int Stride) { return LAUNCH(Stride); }
int finish(void) { return fault(); }

// CHECK: its launch 2
// CHECK-NEXT: from 'launch' at {{.*}}python.c:[[@LINE-4]]:
// CHECK-NEXT: from 'größe' at {{.*}}script.py:10{{$}}
// CHECK-NEXT: from '<module>' at later.py:1{{$}}
// CHECK-NEXT: from 'work' at {{.*}}script.py:16{{$}}
// CHECK-NOT: from
