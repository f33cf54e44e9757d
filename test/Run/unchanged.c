// Without a fault, a program behaves as it does on its own.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: status=0; echo in | cuplumb run -- sh -c 'cat; echo "$1" >&2; exit 127' sh '--help $x' > out 2> err || status=$?
// RUN: test $status = 127 && test "$(cat out)" = in && test "$(cat err)" = '--help $x'
// RUN: TMPDIR=%t python3 %S/Inputs/signals.py
//
// It inherits the same open files, and the same ignored and blocked signals.
// RUN: state="grep -E ^Sig(Ign|Blk) /proc/self/status"
// RUN: given="env --ignore-signal=HUP,CHLD,PIPE --block-signal=USR2"
// RUN: diff <($given $state) <($given cuplumb run $state)
// RUN: ls /proc/self/fd > files && cuplumb run ls /proc/self/fd | diff files -
//
// The recorder needs only libc, and adds only the names that it wraps.
// RUN: llvm-readelf --needed-libs %{build}/lib/cuplumb/cuplumb-recorder.so | xargs | grep -x 'NeededLibraries \[ libc.so.6 \]'
// RUN: llvm-nm -D -U -j %{build}/lib/cuplumb/cuplumb-recorder.so | grep -v '^cu[A-Z]' | xargs | grep -x 'abort dlclose dlsym'
//
// It does not pass for a driver, and RTLD_NEXT still counts from its caller.
// RUN: %{cc} %s -o program
// RUN: %{cc} -DPRELOADED -shared -fPIC %s -o first.so && cp first.so second.so
// RUN: cuplumb run sh -c 'LD_PRELOAD=%t/first.so:$LD_PRELOAD:%t/second.so ./program' | FileCheck %s
// CHECK: no driver: {{.*}}undefined symbol: cuLaunchKernel
// CHECK-NEXT: 2 in the chain
//
// RUN: clang -fsanitize=address %s -o clang-asan && cuplumb run ./clang-asan | grep 'no driver'
// RUN: gcc -fsanitize=address %s -o gcc-asan && cuplumb run ./gcc-asan | grep 'no driver'

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

static int lengthFromNext(void) {
  int (*Next)(void) = dlsym(RTLD_NEXT, "chainLength");
  return Next ? Next() : 0;
}

#ifdef PRELOADED
int chainLength(void) { return 1 + lengthFromNext(); }
#else
int main(void) {
  if (!dlsym(RTLD_DEFAULT, "cuLaunchKernel"))
    printf("no driver: %s\n", dlerror());
  printf("%d in the chain\n", lengthFromNext());
}
#endif
