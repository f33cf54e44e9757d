// A check that streams its message ends the path in a temporary's destructor.
// RUN: not cuplumb check %s -- | FileCheck %s --implicit-check-not=warning:

#include <cstdint>

struct Message {
  Message &operator<<(int);
};
struct Declared : Message {
  [[noreturn]] ~Declared();
};
struct Throwing : Message {
  ~Throwing() noexcept(false) { throw 1; }
};
struct Warning : Message {
  ~Warning() noexcept(false) {
    if (isQuiet)
      return;
    throw 1;
  }
  bool isQuiet = true;
};
struct Discard {
  void operator&(const Message &);
};

int inAStatement(char *p) {
  if ((uintptr_t)p % 4)
    Declared() << 1;
  return *(int *)p;
}

int inAnArm(char *p) {
  (uintptr_t)p % 4 == 0 ? (void)0 : Discard() & Throwing() << 1;
  return *(int *)p;
}

int theRestStillRuns(char *p) {
  p || (Declared() << 1, true);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuplumb-byte-cast]
  return *(int *)p;
}

int mayReturn(char *p) {
  if ((uintptr_t)p % 4)
    Warning() << 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning:
  return *(int *)p;
}

void theMessageIsChecked(char *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuplumb-byte-cast]
  Declared() << *(int *)p;
}
