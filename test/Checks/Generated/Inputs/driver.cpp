// Runs each generated program on many inputs, and prints its seed if it fails
// an assert or never reaches its access. This file is built with the asserts.

#include "driver.h"
#include <csetjmp>
#include <csignal>
#include <cstdio>

constexpr int InputCount = 256;

alignas(64) static char Bytes[Room], Target[128];
alignas(64) static double Doubles[Room];
static volatile bool Reached;
static sigjmp_buf OnFailure;

// Only the low bits are used, as a pointer that lives on walks ever further.
template <typename T>
void store(char *Pointer) {
  Reached = true;
  *reinterpret_cast<T *>(Target + address(Pointer) % 64) = {};
}
template void store<uint16_t>(char *);
template void store<uint32_t>(char *);
template void store<uint64_t>(char *);
template void store<Wide>(char *);

template <typename Function>
static void callFromOutside(Function Call) {
  unseen::forget();
  try {
    Call();
  } catch (...) {
  }
}

static void run(const Program &P) {
  using unseen::number;
  unseen::seed(P.Seed);
  for (int Input = 0; Input < (P.IsClosed ? 1 : InputCount); ++Input) {
    callFromOutside([&] { P.Run(Bytes + number(), Doubles + Input % 4, number(), number()); });
    if (P.Between)
      callFromOutside([&] { P.Between(number(), number()); });
  }
}

int main() {
  // An assert aborts. Jumping out is far cheaper than a process for each program.
  std::signal(SIGABRT, [](int) { siglongjmp(OnFailure, 1); });
  for (const Program *volatile P = Programs; P->Run; P = P + 1) {
    Reached = false;
    if (sigsetjmp(OnFailure, /*savemask=*/1)) {
      std::printf("failed %u\n", P->Seed);
      continue;
    }
    run(*P);
    if (!Reached)
      std::printf("dead %u\n", P->Seed);
  }
}
