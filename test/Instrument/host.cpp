// The asserts at work, on the CPU.
// RUN: cuplumb instrument --host clang++ -O0 %s -o %t0
// RUN: cuplumb instrument --host clang++ -O3 %s -o %t3
// RUN: %t0 && %t3
// RUN: for case in narrowed dropped forwarded hoisted named reference atomic threads; do \
// RUN:   for program in %t0 %t3; do \
// RUN:     not --crash $program $case 2>&1 | FileCheck %s --check-prefix=$case --implicit-check-not=misaligned || exit; \
// RUN:   done; done

// Without the option host code is left alone.
// RUN: cuplumb instrument clang++ -O2 -S %s -o - | not grep __cuplumb

// The bare pass has no lines unless asked for, and names the function.
// RUN: clang++ -O2 -fpass-plugin=%{build}/lib/cuplumb/cuplumb-pass.so -mllvm -cuplumb-host %s -o %t
// RUN: not --crash %t narrowed 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: function 'narrowed': error: misaligned read

#include <atomic>
#include <pthread.h>
#include <string.h>

struct alignas(16) Quad {
  float X, Y, Z, W;
};
struct __attribute__((packed)) Record {
  char Tag;
  long Value;
};

alignas(64) char Buffer[256];
volatile float Sink;

[[gnu::noinline]] void narrowed(int Off) {
  char *At = Buffer + 4 * Off;
  // narrowed: host.cpp:[[#@LINE+2]]:12: error: misaligned read from host memory in function 'narrowed' [cuplumb]
  // narrowed-NEXT: address 0x{{[0-9a-f]+}}4 requires 16-byte alignment, but has remainder 4
  Quad Q = *(Quad *)At;
  Sink = Q.Y;
}

void dropped(int Off) {
  // dropped: host.cpp:[[#@LINE+1]]:{{.*}} misaligned read
  [[maybe_unused]] long Unused = *(long *)(Buffer + Off);
}

void forwarded(int Off) {
  alignas(8) char Local[16];
  char *At = Local + Off;
  // forwarded: host.cpp:[[#@LINE+1]]:{{.*}} misaligned write
  *(int *)At = 3;
  Sink = *(int *)At;
}

[[gnu::noinline]] int sum(const int &Step, int *__restrict Out, int Count) {
  for (int I = 0; I < Count; ++I)
    // hoisted: host.cpp:[[#@LINE+1]]:{{.*}} misaligned read
    Out[I] = I * Step;
  return Count;
}

void hoisted(int Off) {
  sum(*(int *)(Buffer + Off), (int *)(Buffer + 64), 8 + Off);
}

// Clang alone would claim the alignment of the array for these two.
void named(int Off) {
  alignas(16) static float Tile[16];
  // named: host.cpp:[[#@LINE+1]]:{{.*}} misaligned write
  *(Quad *)&Tile[Off] = Quad();
}

template <typename T>
void reference(int Off) {
  alignas(16) static float Tile[16];
  // reference: host.cpp:[[#@LINE+1]]:{{.*}} misaligned write
  reinterpret_cast<T &>(Tile[Off]) = T();
}

void atomic(int Off) {
  // atomic: host.cpp:[[#@LINE+3]]:{{.*}} misaligned atomic write
  // atomic: from 'fetch_add' at {{.*}}atomic
  // atomic: from 'atomic' at {{.*}}host.cpp:[[#@LINE+1]]
  ((std::atomic<int> *)(Buffer + Off))->fetch_add(1);
}

void threads(int Off) {
  pthread_t Threads[8];
  for (pthread_t &Thread : Threads)
    // threads: host.cpp:[[#@LINE+1]]:{{.*}} misaligned read
    pthread_create(&Thread, nullptr, [](void *At) { return *(void **)At; }, Buffer + Off);
  for (pthread_t Thread : Threads)
    pthread_join(Thread, nullptr);
}

void correct(char *Odd, int Count) {
  long Value;
  memcpy(&Value, Odd, sizeof(Value));
  ((Record *)Odd)->Value = Value;
  ((Record *)(Buffer + 3))->Value = Value;
  for (int I = 0; I < Count; ++I)
    ((long *)Odd)[I] = 0;
  if ((unsigned long)Odd % 8 == 0)
    *(long *)Odd = 0;
  memcpy((long *)Odd, Buffer, Count);
}

int main(int Argc, char **Argv) {
  auto Off = [&](const char *Name) { return Argc > 1 && !strcmp(Argv[1], Name); };
  correct(Buffer + 2 * Argc - 1, Argc / 8);
  narrowed(Off("narrowed"));
  dropped(Off("dropped"));
  forwarded(Off("forwarded"));
  hoisted(Off("hoisted"));
  named(Off("named"));
  reference<Quad>(Off("reference"));
  atomic(Off("atomic"));
  threads(Off("threads"));
}
