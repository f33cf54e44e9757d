// Runs each generated program on many inputs, in a process of its own, and
// prints its name if it fails or never reaches its access.

#include "prelude.h"
#include <cstdio>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define OPEN(Name) void Name(char *, double *, unsigned, unsigned);
#define CLOSED(Name) void Name();
#include "programs.def"
#undef OPEN
#undef CLOSED

alignas(64) static double Memory[1 << 21];

static void onManyInputs(void (*Program)(char *, double *, unsigned, unsigned)) {
  for (int Offset = 0; Offset < 32; ++Offset)
    for (unsigned A = 0; A < 34; ++A)
      for (unsigned B = 0; B < 18; ++B)
        Program(reinterpret_cast<char *>(Memory + 64) + Offset, Memory + 64 + (A + Offset) % 4, A, B);
}

template <typename Function>
static void isolate(const char *Name, Function Run) {
  if (fork() == 0) {
    Run();
    if (!Reached)
      std::fprintf(stderr, "dead %s\n", Name);
    _exit(0);
  }
  int Status;
  wait(&Status);
  if (Status != 0)
    std::fprintf(stderr, "failed %s\n", Name);
}

int main() {
  rlimit NoCores = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCores);
#define OPEN(Name) isolate(#Name, [] { onManyInputs(Name); });
#define CLOSED(Name) isolate(#Name, Name);
#include "programs.def"
}
