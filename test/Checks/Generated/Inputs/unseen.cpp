// A library that does all that its declarations allow, some of the time.

#include "driver.h"

namespace unseen {

static uint64_t State;
static char **KeptPointer, ***KeptAlias;
static unsigned *KeptInteger;
static void (*Subscriber)(unsigned);

void seed(unsigned Seed) { State = Seed; }

unsigned below(unsigned Limit) {
  State = State * 6364136223846793005ULL + 1442695040888963407ULL;
  return (State >> 33) % Limit;
}

// Round numbers are common, so that runs get past guards.
unsigned number() { return below(2) ? below(4) * 16 : below(64); }
char *moved(char *Pointer) { return Pointer + number(); }
void move(char *&Pointer) { Pointer += number(); }

void call(void (*Callback)(void *), void *Context) {
  for (unsigned Count = below(3); Count > 0; --Count)
    Callback(Context);
}

void mayThrow() {
  if (below(4) == 0)
    throw 1;
}

void keep(char **Pointer) { KeptPointer = Pointer; }
void keep(char ***Alias) { KeptAlias = Alias; }
void keep(unsigned *Integer) { KeptInteger = Integer; }
void subscribe(void (*Callback)(unsigned)) { Subscriber = Callback; }

void poke() {
  if (KeptPointer)
    move(*KeptPointer);
  if (KeptAlias)
    move(**KeptAlias);
  if (KeptInteger)
    *KeptInteger = number();
  if (auto Callback = std::exchange(Subscriber, nullptr))
    Callback(number());
}

void forget() {
  KeptPointer = nullptr;
  KeptAlias = nullptr;
  KeptInteger = nullptr;
  Subscriber = nullptr;
}

} // namespace unseen
